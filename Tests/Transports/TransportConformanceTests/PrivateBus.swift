import Foundation
import WatthouseDBus
import WatthouseSystemCalls
import WatthouseTestSupport

/// A real dbus-daemon of the test's own, on a socket in a temporary folder.
@BusActor
final class PrivateBus {
  let address: String
  private let daemon = Process()
  private var connections: [DBusConnection] = []

  static func run(_ work: @BusActor (PrivateBus) async throws -> Void) async throws {
    await waitForBusyTests()
    let bus = try await PrivateBus()
    defer { bus.stop() }
    try await work(bus)
  }

  private init() async throws {
    let folder = try TemporaryFolder()
    address = "unix:path=\(folder.path)/bus"
    let configuration = """
      <busconfig><listen>\(address)</listen><policy context="default">
      <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
      """
    let output = Pipe()
    daemon.executableURL = URL(filePath: "/usr/bin/dbus-daemon")
    daemon.arguments = [
      "--print-address", "--config-file=\(try folder.write(configuration.utf8, to: "bus.conf"))",
    ]
    daemon.standardOutput = output
    daemon.standardError = FileHandle.nullDevice
    try daemon.run()
    _ = try await offload { output.fileHandleForReading.availableData }
  }

  /// Ends the daemon first, as a crash would. It inherits a mask that blocks gentler signals.
  func stopDaemon() {
    if daemon.isRunning { kill(daemon.processIdentifier, SIGKILL) }
  }

  func connect() throws -> DBusConnection {
    let connection = try DBusConnection(address: address)
    connections.append(connection)
    return connection
  }

  /// Plays the program with this name.
  @discardableResult
  func serve(
    _ name: String, _ answer: @escaping @BusActor (DBusMessage) async throws -> [DBusValue]
  )
    async throws -> DBusConnection
  {
    let (connection, bus) = (try connect(), StandardInterface.bus)
    connection.onCall = answer
    try await connection.call(
      bus, DBusMessage("/", bus, "RequestName", [.string(name), .uint32(0)]))
    return connection
  }

  private func stop() {
    for connection in connections { connection.close() }
    stopDaemon()
  }
}
