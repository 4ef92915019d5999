// Holds the nearest trainer at 200 W, whichever protocol it speaks. With --demo, it needs no radio.
import ExampleRadio
import FitnessDevices

let trainer = FitnessDevice(nearest: [.trainer], radio: exampleRadio())
await trainer.set(.power(Power(watts: 200)))
await trainer.start()
for await power in trainer.readings().compactMap(\.power) { print(power.watts, "W") }
