// swift-tools-version:6.0
import PackageDescription

func module(_ name: String, _ dependencies: Target.Dependency...) -> Target {
  .target(name: name, dependencies: dependencies)
}

/// A module's tests. They find their fixtures by path, so these are no resources.
func tests(_ module: String, _ dependencies: Target.Dependency..., hasFixtures: Bool = false)
  -> Target
{
  .testTarget(
    name: "\(module)Tests", dependencies: [.byName(name: module), "TestSupport"] + dependencies,
    exclude: hasFixtures ? ["Fixtures"] : [])
}

func system(_ name: String, _ pkgConfig: String, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

let libraries = [
  "BLECore", "FitnessUnits", "FitnessProfiles", "FitnessDevices", "FitnessSimulator", "Training",
  "FIT", "BlueZTransport", "CoreBluetoothTransport", "DirectConnectTransport", "ANTTransport",
]

let portable: [Target] = [
  module("FitnessUnits"),
  module("JSON"),
  module("BLECore", "JSON"),
  module("FitnessProfiles", "BLECore"),
  module("FitnessDevices", "FitnessProfiles", "FitnessUnits"),
  module("Reflex", "BLECore"),
  module("FitnessServers", "FitnessProfiles", "FitnessUnits"),
  module("FitnessSimulator", "FitnessDevices", "FitnessServers", "Reflex"),
  module("Training", "FitnessUnits", "JSON"),
  module("Roads", "Training"),
  module("FIT"),
]

let systemWrappers: [Target] = [
  system("CSQLite", "sqlite3", apt: "libsqlite3-dev"),
  system("CExpat", "expat", apt: "libexpat1-dev"),
  system("CZlib", "zlib", apt: "zlib1g-dev"),
  system("CQREncode", "libqrencode", apt: "libqrencode-dev"),
  // Headers only. GPIO is the kernel's, and the others are loaded when they are first needed, since
  // they would add 10 ms to every command's start.
  .systemLibrary(name: "CMicroHTTPD"),
  .systemLibrary(name: "CSystemd", providers: [.apt(["libsystemd-dev"])]),
  .systemLibrary(name: "CCurl"),
  .systemLibrary(name: "CGPIO"),
  module("SystemCalls"),
  module("DBus", "CSystemd", "SystemCalls"),
  module("HTTPServer", "CMicroHTTPD", "SystemCalls"),
  module("HTTPClient", "CCurl", "SystemCalls"),
  module("QRCode", "CQREncode"),
  module("SQLite", "CSQLite"),
  module("GPIO", "CGPIO", "SystemCalls"),
  module("FileDecoding", "CExpat", "CZlib", "SystemCalls"),
]

let transports: [Target] = [
  module("BlueZTransport", "BLECore", "DBus"),
  module("DirectConnectTransport", "BLECore", "DBus"),
  module("ANTTransport", "BLECore", "SystemCalls"),
  .target(name: "CoreBluetoothStandIn", path: "Tests/CoreBluetoothStandIn"),
  module(
    "CoreBluetoothTransport", "BLECore",
    .target(name: "CoreBluetoothStandIn", condition: .when(platforms: [.linux]))),
]

let formats: [Target] = [
  module("WorkoutFormats", "Training", "FIT", "FileDecoding"),
  module("RideFormats", "WorkoutFormats"),
  module("MapFormats", "Roads", "FileDecoding"),
]

let program: [Target] = [
  module("RideStore", "Training", "SQLite", "SystemCalls"),
  module("WebAPI", "HTTPServer", "JSON"),
  module("WorkoutService", "WebAPI", "RideStore", "WorkoutFormats"),
  module("HistoryService", "WebAPI", "RideStore"),
  module("RoadService", "WebAPI", "RideStore", "RideFormats", "MapFormats"),
  module("TransferService", "WorkoutService", "RoadService", "HTTPClient"),
  module("ReflexService", "WebAPI", "RideStore", "FitnessSimulator", "GPIO", "FileDecoding"),
  module("Bridge", "FitnessDevices", "FitnessServers"),
  module("RideService", "HistoryService", "FitnessSimulator", "Bridge"),
  .executableTarget(name: "embed", path: "Plugins/embed"),
  .plugin(name: "EmbedWeb", capability: .buildTool(), dependencies: ["embed"]),
  .target(name: "WebUI", path: "Web", exclude: ["app"], plugins: ["EmbedWeb"]),
  module("CommandTable"),
  .executableTarget(
    name: "watthouse",
    dependencies: [
      "CommandTable", "RideService", "HistoryService", "TransferService", "ReflexService", "WebUI",
      "QRCode", "BlueZTransport", "DirectConnectTransport", "ANTTransport",
    ]),
]

let libraryTests: [Target] = [
  .target(name: "TestSupport", dependencies: ["SystemCalls"], path: "Tests/TestSupport"),
  .target(
    name: "TransportConformance", dependencies: ["BLECore"], path: "Tests/TransportConformance"),
  tests("BLECore"),
  tests("FitnessProfiles"),
  tests("FitnessDevices", "FitnessSimulator"),
  tests("FitnessSimulator"),
  tests("Training"),
  tests("Reflex"),
  tests("FIT"),
  tests(
    "TransportConformance", "CoreBluetoothTransport", "DirectConnectTransport", "ANTTransport",
    "BlueZTransport", "FitnessSimulator"),
]

let programTests: [Target] = [
  .executableTarget(
    name: "bluez-conformance", dependencies: ["TransportConformance", "BlueZTransport"],
    path: "Tests/BlueZConformance"),
  tests("JSON"),
  tests("Roads"),
  tests("FileDecoding"),
  tests("WorkoutFormats"),
  tests("RideFormats"),
  tests("MapFormats"),
  tests("RideStore", hasFixtures: true),
  tests("WebAPI"),
  tests("WorkoutService"),
  tests("HistoryService"),
  tests("RoadService"),
  tests("TransferService"),
  tests("ReflexService"),
  tests("Bridge", "FitnessSimulator"),
  tests("RideService", "WorkoutFormats", hasFixtures: true),
  tests("CommandTable"),
]

/// Programs that use `package` symbols, and so cannot live in packages of their own.
func tool(_ name: String, in path: String, _ dependencies: Target.Dependency...) -> Target {
  .executableTarget(name: name, dependencies: dependencies, path: path)
}

let benchmarks: [Target] = [
  tool("bench-control", in: "Benchmarks/Control", "Training"),
  tool("bench-decoding", in: "Benchmarks/Decoding", "RideFormats", "FitnessProfiles"),
  tool("bench-history", in: "Benchmarks/History", "HistoryService", "RideFormats"),
  tool("bench-streets", in: "Benchmarks/Streets", "RoadService"),
]

let fuzzers: [Target] = [
  .executableTarget(
    name: "fuzz",
    dependencies: [
      "FitnessDevices", "RideFormats", "MapFormats", "DirectConnectTransport", "ANTTransport",
    ],
    path: "Fuzz", exclude: ["run"])
]

/// `make bench`, `make fuzz` and `make test-threads` each pick other targets.
let selection = Context.environment["WATTHOUSE_TARGETS"]
let library = portable + systemWrappers + transports + libraryTests
let everything = library + formats + program + programTests
let selections: [String?: [Target]] = [
  "library": library, "fuzzers": library + formats + fuzzers, "benchmarks": everything + benchmarks,
]
let targets = selections[selection] ?? everything

let package = Package(
  name: "watthouse",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: libraries.map { .library(name: $0, targets: [$0]) }
    + targets.filter { $0.name == "watthouse" }.map {
      .executable(name: $0.name, targets: [$0.name])
    },
  targets: targets
)
