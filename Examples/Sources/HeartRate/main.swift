// Prints the nearest strap's heart rate, through drop-outs. With --demo, it needs no radio.
import BlueZTransport
import FitnessDevices
import FitnessSimulator

let radio = Radio(CommandLine.arguments.contains("--demo") ? Simulator().central : BlueZCentral())
let strap = FitnessDevice(nearest: [.heartRate], radio: radio)
await strap.start()
for await rate in strap.readings().compactMap(\.heartRate) { print(rate.beatsPerMinute, "bpm") }
