// Prints each stroke of the nearest Concept2 erg. With --demo, it needs no radio.
import BlueZTransport
import FitnessDevices
import FitnessSimulator

let radio = Radio(CommandLine.arguments.contains("--demo") ? Simulator().central : BlueZCentral())
let erg = FitnessDevice(nearest: .ergs, radio: radio)
await erg.start()
for await case .additionalStroke(let stroke) in erg.pm5Records() {
  print("stroke \(stroke.strokeCount): \(stroke.powerWatts) W")
}
