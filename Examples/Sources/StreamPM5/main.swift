// Prints each stroke of the nearest Concept2 erg. With --demo, it needs no radio.
import ExampleRadio
import FitnessDevices

let erg = FitnessDevice(nearest: .ergs, radio: exampleRadio())
await erg.start()
for await case .additionalStroke(let stroke) in erg.pm5Records() {
  print("stroke \(stroke.strokeCount): \(stroke.powerWatts) W")
}
