// RideWorkout FILE: rides it on the nearest trainer, and saves ride.fit. With --demo, it needs no radio.
import ExampleRadio
import FitnessDevices
import FitnessRide
import Foundation
import Training

let file = URL(filePath: CommandLine.arguments[1])
let workout = try Workout(data: Data(contentsOf: file), fileName: file.lastPathComponent)
let radio = exampleRadio()
let devices = [DeviceKind.trainer, .power, .heartRate].map {
  FitnessDevice(nearest: [$0], radio: radio)
}
let ride = WorkoutRide(workout, ftp: Power(watts: 250), devices: devices)

let statuses = ride.statuses()
async let finished = ride.run()
for await status in statuses {
  guard let power = status.power, let target = status.targetPower else { continue }
  print("\(Int(power.watts)) W of \(Int(target.watts)) W", status.isLoadReleased ? "(let go)" : "")
}
let result = await finished
try result.fitFile?.write(to: URL(filePath: "ride.fit"))
print("Saved \(result.duration.components.seconds) s at \(Int(result.averagePower?.watts ?? 0)) W")
