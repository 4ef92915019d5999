// swift-tools-version:6.0
import PackageDescription

func products(_ names: [String]) -> [Target.Dependency] {
  names.map { .product(name: $0, package: "watthouse") }
}

func example(_ name: String, _ modules: [String], with others: [Target.Dependency] = []) -> Target {
  .executableTarget(name: name, dependencies: products(modules) + others)
}

let fitness = ["BLECore", "FitnessUnits", "FitnessDevices", "FitnessSimulator"]
let bluetooth: [Target.Dependency] = [
  .product(name: "BlueZTransport", package: "watthouse", condition: .when(platforms: [.linux])),
  .product(
    name: "CoreBluetoothTransport", package: "watthouse",
    condition: .when(platforms: [.macOS, .iOS])),
]

let package = Package(
  name: "Examples",
  platforms: [.macOS(.v15), .iOS(.v18)],
  dependencies: [.package(name: "watthouse", path: "..")],
  targets: [
    .target(
      name: "ExampleRadio", dependencies: products(["BLECore", "FitnessSimulator"]) + bluetooth),
    example("HeartRate", fitness, with: ["ExampleRadio"]),
    example("HoldPower", fitness, with: ["ExampleRadio"]),
    example("RideWorkout", fitness + ["FitnessRide", "Training"], with: ["ExampleRadio"]),
    example("StreamPM5", fitness, with: ["ExampleRadio"]),
    example("CustomDriver", fitness, with: ["ExampleRadio"]),
    example("HeartRateScreen", fitness + ["CoreBluetoothTransport"]),
    example("CustomService", ["BLECore"]),
    example("FITRoundTrip", ["FIT"]),
    .testTarget(name: "StrapTests", dependencies: products(fitness)),
  ]
)
