// swift-tools-version:6.0
import PackageDescription

func products(_ names: [String]) -> [Target.Dependency] {
  names.map { .product(name: $0, package: "watthouse") }
}

func example(_ name: String, _ modules: [String]) -> Target {
  .executableTarget(name: name, dependencies: products(modules))
}

let fitness = ["BLECore", "FitnessUnits", "FitnessDevices", "FitnessSimulator"]

let package = Package(
  name: "Examples",
  platforms: [.macOS(.v15), .iOS(.v18)],
  dependencies: [.package(name: "watthouse", path: "..")],
  targets: [
    example("HeartRate", fitness + ["BlueZTransport"]),
    example("HoldPower", fitness + ["BlueZTransport"]),
    example("StreamPM5", fitness + ["BlueZTransport"]),
    example("HeartRateScreen", fitness + ["CoreBluetoothTransport"]),
    example("CustomService", ["BLECore"]),
    example("FITRoundTrip", ["FIT"]),
    .testTarget(name: "StrapTests", dependencies: products(fitness)),
  ]
)
