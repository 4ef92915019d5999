// Holds the nearest trainer at 200 W, whichever protocol it speaks. With --demo, it needs no radio.
import BlueZTransport
import FitnessDevices
import FitnessSimulator

let radio = Radio(CommandLine.arguments.contains("--demo") ? Simulator().central : BlueZCentral())
let trainer = FitnessDevice(nearest: .trainers, radio: radio)
await trainer.set(.power(Power(watts: 200)))
await trainer.start()
for await power in trainer.readings().compactMap(\.power) { print(power.watts, "W") }
