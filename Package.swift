// swift-tools-version:6.0
import PackageDescription

// docs/architecture.md explains the layers. Tools/check-layers holds each target's imports to its
// list here, and each layer to the ones below it.

let libraries = [
  "BLECore", "FitnessUnits", "FitnessProfiles", "FitnessDevices", "FitnessSimulator", "Training",
  "FitnessRide", "FIT", "BlueZTransport", "CoreBluetoothTransport", "DirectConnectTransport",
  "ANTTransport",
]

/// Target names must be unique among all of an app's packages, so those that are not products
/// have a prefix: the folder `System/SQLite` is the module `WatthouseSQLite`.
func moduleName(_ path: String) -> String {
  let name = String(path.split(separator: "/").last ?? "")
  return libraries.contains(name) ? name : "Watthouse" + name
}

func dependencies(_ names: [String]) -> [Target.Dependency] {
  names.map { .target(name: moduleName($0)) }
}

func module(
  _ path: String, _ imports: String..., onLinux: [String] = [], linksMaths: Bool = false,
  linksIconv: Bool = false
) -> Target {
  .target(
    name: moduleName(path),
    dependencies: dependencies(imports)
      + onLinux.map { .target(name: moduleName($0), condition: .when(platforms: [.linux])) },
    path: "Sources/\(path)",
    linkerSettings: (linksMaths ? [.linkedLibrary("m", .when(platforms: [.linux]))] : [])
      + (linksIconv ? [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))] : []))
}

func cLibrary(_ name: String, pkgConfig: String? = nil, apt: String? = nil) -> Target {
  .systemLibrary(
    name: moduleName(name), path: "Sources/System/C/\(name)", pkgConfig: pkgConfig,
    providers: apt.map { [.apt([$0])] })
}

func executable(_ path: String, _ name: String, _ imports: String..., exclude: [String] = [])
  -> Target
{
  .executableTarget(name: name, dependencies: dependencies(imports), path: path, exclude: exclude)
}

/// A module's tests. They find their fixtures by path, so these are no resources.
func tests(_ path: String, _ imports: String..., hasFixtures: Bool = false) -> Target {
  .testTarget(
    name: "\(path.split(separator: "/").last ?? "")Tests", dependencies: dependencies(imports),
    path: "Tests/\(path)Tests", exclude: hasFixtures ? ["Fixtures"] : [])
}

func testHelper(_ path: String, _ imports: String...) -> Target {
  .target(name: moduleName(path), dependencies: dependencies(imports), path: "Tests/\(path)")
}

let support: [Target] = [
  module("Support/Basics", linksMaths: true),
  module("Support/FitnessUnits", linksMaths: true),
  testHelper("Support/TestSupport", "Basics", "SystemCalls"),
  tests("Support/Basics", "Basics", "TestSupport"),
]

let system: [Target] = [
  cLibrary("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
  cLibrary("CExpat", pkgConfig: "expat", apt: "libexpat1-dev"),
  cLibrary("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
  cLibrary("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev"),
  // Headers only. The last three need no library. The others are loaded when they are first needed,
  // since they would add 10 ms to every command's start.
  cLibrary("CMicroHTTPD"),
  cLibrary("CSystemd", apt: "libsystemd-dev"),
  cLibrary("CCurl"),
  cLibrary("CZip"),
  cLibrary("CGPIO"),
  cLibrary("CHeap"),
  cLibrary("CFileLocks"),
  module("System/Maths"),
  module("System/SystemCalls", "CFileLocks", "CGPIO", "CHeap"),
  module("System/DBus", "CSystemd", "SystemCalls"),
  module("System/HTTPServer", "Basics", "CMicroHTTPD", "SystemCalls"),
  module("System/HTTPClient", "Basics", "CCurl", "SystemCalls"),
  module("System/QRCode", "CQREncode"),
  module("System/SQLite", "CSQLite"),
  module("System/FileDecoding", "CExpat", linksIconv: true),
  module("System/Archives", "Basics", "CZip", "CZlib", "FileDecoding", "SystemCalls"),
  tests("System/Archives", "Archives", "FileDecoding", "SystemCalls", "TestSupport"),
  tests("System/SystemCalls", "SystemCalls", "TestSupport"),
  tests("System/FileDecoding", "FileDecoding", "TestSupport"),
]

let bluetooth: [Target] = [
  module("Bluetooth/BLECore", "Basics"),
  module("Bluetooth/FitnessProfiles", "BLECore"),
  module("Bluetooth/FitnessDevices", "BLECore", "Basics", "FitnessProfiles", "FitnessUnits"),
  module(
    "Bluetooth/Servers", "BLECore", "Basics", "FitnessDevices", "FitnessProfiles", "FitnessUnits"),
  module("Bluetooth/Reflex", "BLECore", "Basics"),
  module(
    "Bluetooth/FitnessSimulator", "BLECore", "Basics", "FitnessDevices", "FitnessProfiles",
    "FitnessUnits", "Reflex", "Servers"),
  tests("Bluetooth/BLECore", "BLECore", "Basics", "TestSupport"),
  tests("Bluetooth/FitnessProfiles", "BLECore", "FitnessProfiles", "TestSupport"),
  tests(
    "Bluetooth/FitnessDevices", "BLECore", "Basics", "FitnessDevices", "FitnessProfiles",
    "FitnessSimulator", "FitnessUnits", "TestSupport"),
  tests(
    "Bluetooth/Servers", "BLECore", "Basics", "FitnessDevices", "FitnessSimulator", "FitnessUnits",
    "Servers"),
  tests("Bluetooth/Reflex", "BLECore", "Basics", "Reflex", "TestSupport"),
  tests(
    "Bluetooth/FitnessSimulator", "BLECore", "Basics", "FitnessProfiles", "FitnessSimulator",
    "FitnessUnits", "Reflex", "TestSupport"),
]

let transports: [Target] = [
  module("Transports/BlueZTransport", "BLECore", "Basics", "DBus"),
  module("Transports/DirectConnectTransport", "BLECore", "Basics", "DBus", "SystemCalls"),
  module("Transports/ANTTransport", "BLECore", "Basics", "SystemCalls"),
  module(
    "Transports/CoreBluetoothTransport", "BLECore", "Basics", onLinux: ["CoreBluetoothStandIn"]),
  testHelper("Transports/CoreBluetoothStandIn"),
  testHelper("Transports/TransportConformance", "BLECore", "Basics"),
  tests(
    "Transports/TransportConformance", "ANTTransport", "BLECore", "Basics", "BlueZTransport",
    "CoreBluetoothStandIn", "CoreBluetoothTransport", "DBus", "DirectConnectTransport",
    "FitnessDevices", "FitnessSimulator", "SystemCalls", "TestSupport", "TransportConformance"),
  executable(
    "Tests/Transports/BlueZConformance", "bluez-conformance", "BlueZTransport", "SystemCalls",
    "TransportConformance"),
]

let training: [Target] = [
  module("Training/Training", "Basics", "FitnessUnits", "Maths"),
  module("Training/Roads", "Basics", "Maths", "Training"),
  module("Training/Coach", "Basics", "Maths", "Training"),
  tests("Training/Coach", "Coach", "Maths", "TestSupport", "Training"),
  tests("Training/Training", "Basics", "FitnessUnits", "TestSupport", "Training"),
  tests("Training/Roads", "Basics", "Roads", "TestSupport", "Training"),
]

let formats: [Target] = [
  module("Formats/FIT", linksMaths: true),
  module("Formats/TrainingFiles", "Basics", "FIT", "FileDecoding", "Training"),
  module(
    "Formats/FileReaders", "Archives", "FIT", "FileDecoding", "SystemCalls", "Training",
    "TrainingFiles"),
  module("Formats/MapFiles", "Archives", "FileDecoding", "Roads", "Training"),
  tests(
    "Formats/FileReaders", "Archives", "FIT", "FileDecoding", "FileReaders", "TestSupport",
    "Training", "TrainingFiles"),
  tests("Formats/FIT", "FIT", "TestSupport"),
  tests("Formats/TrainingFiles", "FIT", "FileDecoding", "TestSupport", "Training", "TrainingFiles"),
  tests(
    "Formats/MapFiles", "Archives", "Basics", "FileDecoding", "FitnessUnits", "MapFiles", "Roads",
    "SystemCalls", "TestSupport", "Training"),
]

let storage: [Target] = [
  module(
    "Storage/Store", "Basics", "FitnessUnits", "Reflex", "Roads", "SQLite", "SystemCalls",
    "Training"),
  tests(
    "Storage/Store", "Basics", "FitnessUnits", "SQLite", "Store", "SystemCalls", "TestSupport",
    "Training", hasFixtures: true),
]

let services: [Target] = [
  module(
    "Services/FitnessRide", "BLECore", "Basics", "FitnessDevices", "FitnessUnits", "Training",
    "TrainingFiles"),
  tests(
    "Services/FitnessRide", "BLECore", "Basics", "FIT", "FitnessDevices", "FitnessRide",
    "FitnessSimulator", "FitnessUnits", "Training"),

  module(
    "Services/RideService", "BLECore", "Basics", "FitnessDevices", "FitnessSimulator", "Servers",
    "Store", "SystemCalls", "Training"),
  tests(
    "Services/RideService", "BLECore", "Basics", "Endpoints", "FitnessDevices", "FitnessProfiles",
    "FitnessSimulator", "FitnessUnits", "HTTPServer", "HistoryService", "RideService",
    "RoadService", "Routing", "SQLite", "Store", "SystemCalls", "TestSupport", "Training",
    "TrainingFiles", hasFixtures: true),

  module("Services/HistoryService", "Basics", "FileReaders", "Store", "SystemCalls", "Training"),

  module(
    "Services/CoachService", "Basics", "Coach", "Roads", "Store", "Training", "TrainingFiles",
    "WorkoutService"),

  module("Services/WorkoutService", "Basics", "Coach", "Store", "Training", "TrainingFiles"),

  module(
    "Services/RoadService", "Basics", "FileDecoding", "HTTPClient", "MapFiles", "Roads", "Store",
    "SystemCalls", "Training"),

  module(
    "Services/ReflexService", "BLECore", "Basics", "FileDecoding", "FitnessSimulator", "Reflex",
    "Store", "SystemCalls", "Training"),

  tests(
    "Services/ReflexService", "Basics", "Reflex", "ReflexService", "Store", "TestSupport",
    "Training"),

  module(
    "Services/TransferService", "Archives", "Basics", "FileDecoding", "FileReaders", "HTTPClient",
    "ReflexService", "RoadService", "Store", "SystemCalls", "Training", "TrainingFiles",
    "WorkoutService"),
  tests(
    "Services/TransferService", "Archives", "Basics", "Endpoints", "FileDecoding", "HTTPServer",
    "Reflex", "ReflexService", "Routing", "Store", "SystemCalls", "TestSupport", "Training",
    "TrainingFiles", "TransferService"),
]

let api: [Target] = [
  module("API/Routing", "Basics", "HTTPServer"),
  tests("API/Routing", "Basics", "HTTPServer", "Routing", "SystemCalls", "TestSupport"),
  module(
    "API/Endpoints", "Basics", "Coach", "CoachService", "FileDecoding", "FileReaders",
    "FitnessDevices", "HTTPServer", "HistoryService", "MapFiles", "QRCode", "Reflex",
    "ReflexService", "RideService", "RoadService", "Roads", "Routing", "Store", "SystemCalls",
    "Training", "TrainingFiles", "TransferService", "WorkoutService"),
  tests(
    "API/Endpoints", "BLECore", "Basics", "Endpoints", "FileDecoding", "FitnessSimulator",
    "HTTPServer", "HistoryService", "Reflex", "ReflexService", "RoadService", "Routing", "Store",
    "SystemCalls", "TestSupport", "Training", "TrainingFiles", "WorkoutService"),
]

let app: [Target] = [
  module("App/CommandTable"),
  tests("App/CommandTable", "CommandTable"),
  .executableTarget(name: "watthouse-embed", path: "Plugins/embed"),
  .plugin(
    name: "WatthouseEmbedWeb", capability: .buildTool(), dependencies: ["watthouse-embed"],
    path: "Plugins/EmbedWeb"),
  .target(name: "WatthouseWebUI", path: "Web", exclude: ["app"], plugins: ["WatthouseEmbedWeb"]),
  executable(
    "Sources/App/watthouse", "watthouse", "ANTTransport", "Archives", "BLECore", "Basics",
    "BlueZTransport", "Coach", "CoachService", "CommandTable", "DirectConnectTransport",
    "Endpoints", "FileDecoding", "FileReaders", "FitnessDevices", "FitnessProfiles",
    "FitnessSimulator", "FitnessUnits", "HTTPServer", "HistoryService", "MapFiles", "QRCode",
    "Reflex", "ReflexService", "RideService", "RoadService", "Roads", "Routing", "Servers", "Store",
    "SystemCalls", "Training", "TrainingFiles", "TransferService", "WebUI", "WorkoutService"),
]

/// These use `package` symbols, and so cannot live in packages of their own. `make bench` and
/// `make fuzz` ask for them by name.
let tools: [String?: [Target]] = [
  "benchmarks": [
    executable("Benchmarks/Control", "bench-control", "Basics", "Training"),
    executable(
      "Benchmarks/Decoding", "bench-decoding", "BLECore", "Basics", "FileReaders",
      "FitnessProfiles", "SystemCalls", "Training", "TrainingFiles"),
    executable(
      "Benchmarks/History", "bench-history", "CoachService", "Endpoints", "FileReaders",
      "HistoryService", "Routing", "Store", "SystemCalls", "Training", "TrainingFiles"),
    executable(
      "Benchmarks/Streets", "bench-streets", "Archives", "FileDecoding", "MapFiles", "RoadService",
      "Roads", "Store", "SystemCalls", "Training"),
  ],
  "fuzzers": [
    executable(
      "Fuzz", "fuzz", "ANTTransport", "Archives", "BLECore", "DirectConnectTransport", "FIT",
      "FileDecoding", "FileReaders", "FitnessDevices", "MapFiles", "Roads", "SystemCalls",
      "Training", "TrainingFiles", exclude: ["run"])
  ],
]

let layers = [
  support, system, bluetooth, transports, training, formats, storage, services, api, app,
]

let wanted = Context.environment["WATTHOUSE_TARGETS"]

/// `make test-threads` leaves out the tests of pure values, which start no threads.
let pureTests = [
  "Tests/Training/", "Tests/Formats/", "Tests/System/FileDecoding",
  "Tests/Bluetooth/FitnessProfiles",
]
let targets = layers.flatMap { $0 }.filter { target in
  wanted != "threads" || !pureTests.contains { target.path?.hasPrefix($0) == true }
}

let package = Package(
  name: "watthouse",
  platforms: [.macOS(.v15), .iOS(.v18)],
  products: libraries.map { .library(name: $0, targets: [$0]) }
    + [.executable(name: "watthouse", targets: ["watthouse"])],
  targets: targets + (tools[wanted] ?? [])
)
