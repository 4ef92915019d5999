// Prints the nearest strap's heart rate, through drop-outs. With --demo, it needs no radio.
import ExampleRadio
import FitnessDevices

let strap = FitnessDevice(nearest: [.heartRate], radio: exampleRadio())
await strap.start()
for await rate in strap.readings().compactMap(\.heartRate) { print(rate.beatsPerMinute, "bpm") }
