import BLECore
import WatthouseBasics
import WatthouseDBus

/// One use of an adapter (a scan, a link or a server), with a mirror of BlueZ's objects.
///
/// Each has a bus connection of its own. BlueZ ties discovery, subscriptions and served objects to
/// the connection, so closing it leaves nothing behind. A session fails for good when its adapter
/// or bluetoothd goes away, and the next attempt starts from nothing.
@BusActor
final class AdapterSession {
  /// Which adapter on which bus. With `nil`, the first that is powered, and the system bus.
  struct Choice: Sendable {
    var adapter: String?
    var bus: String?
    var schedule = ScanSchedule()
  }

  /// A change to one interface of an object.
  struct Change {
    let path: String
    let interface: String
    /// The properties with new values, or `nil` if the interface is gone.
    let properties: Properties?

    var endsLink: Bool {
      interface == BlueZ.device && (properties == nil || properties?["Connected"]?.flag == false)
    }
  }

  let bus: DBusConnection
  /// The adapter's object, such as `/org/bluez/hci0`.
  private(set) var path = ""
  /// The properties of each interface of each object.
  private(set) var objects: [String: [String: Properties]] = [:]
  /// Hears each change, once the mirror has it.
  var onChange: (@BusActor (Change) -> Void)?
  var onFailure: (@BusActor () -> Void)?
  /// Whether the session goes on when its adapter is switched off.
  var outlastsPower = false

  private var failure: BluetoothError?
  /// Signals that came while the mirror was being fetched. They are applied on top of it.
  private var backlog: [DBusMessage]? = []
  private let changes = Broadcaster<Void>(limit: 1)

  var name: String { String(path.split(separator: "/").last ?? "") }

  /// The caller must `close()` the session.
  init(_ choice: Choice, needsPower: Bool = true) async throws {
    do { bus = try DBusConnection(address: choice.bus) } catch { throw BluetoothError(error) }
    bus.onSignal = { self.receive($0) }
    bus.onLoss = { self.fail(.blueZStopped) }
    do {
      try await bus.follow(BlueZ.name)
      let rules = ["path='/'", "arg0='\(BlueZ.adapter)'", "arg0='\(BlueZ.device)'"]
      for rule in rules { try await bus.subscribe(to: BlueZ.name, where: rule) }
      try await refresh()
      path = try adapter(named: choice.adapter, needsPower: needsPower)
    } catch {
      defer { close() }
      throw translated(error)
    }
  }

  static func state(of choice: Choice) async -> RadioState {
    do {
      let session = try await AdapterSession(choice, needsPower: false)
      defer { session.close() }
      return session.powerState
    } catch {
      return state(behind: error)
    }
  }

  // Swift 6.0's optimiser crashes if these two are part of `state(of:)`.
  @inline(never) private static func state(behind error: any Error) -> RadioState {
    guard let error = error as? BluetoothError, case .unavailable = error else { return .unknown }
    return error == .accessDenied ? .notAuthorised : .missing
  }

  private var powerState: RadioState {
    @inline(never) get { objects[path]?[BlueZ.adapter]?.isSet("Powered") == true ? .ready : .off }
  }

  /// Runs the work in a new session, and closes that afterwards.
  static func open<Value: Sendable>(
    _ choice: Choice, _ work: @BusActor (AdapterSession) async throws -> Value
  ) async throws -> Value {
    let session = try await AdapterSession(choice)
    defer { session.close() }
    return try await work(session)
  }

  func close() {
    (onChange, onFailure) = (nil, nil)
    fail(.disconnected)
  }

  /// Fetches all objects. BlueZ can hold back the announcement of one that it already has.
  func refresh() async throws {
    backlog = backlog ?? []
    let all = try await call("/", StandardInterface.objectManager, "GetManagedObjects")
    objects = (all.first?.dictionary ?? [:]).mapValues { $0.dictionary.mapValues(\.dictionary) }
    let signals = backlog ?? []
    backlog = nil
    for signal in signals { receive(signal) }
  }

  /// Calls BlueZ, and for a while tries again if it is busy with another program's like request.
  @discardableResult
  func call(
    _ path: String, _ interface: String, _ method: String, _ arguments: DBusValue...,
    timeout: Duration = .seconds(10)
  ) async throws -> [DBusValue] {
    let message = DBusMessage(path, interface, method, arguments)
    let deadline = ContinuousClock.now + timeout
    while true {
      do {
        return try await bus.call(BlueZ.name, message, timeout: timeout)
      } catch let error as DBusError where error.kind == "InProgress" && .now < deadline {
        try await Task.sleep(for: .milliseconds(100))
      } catch let error as DBusError where error.kind == "AlreadyConnected" {
        return []
      } catch {
        throw translated(error)
      }
    }
  }

  /// Asks for the values of a device's characteristics, which no other session needs to hear.
  func watchValues(of device: String) async throws {
    let rule = "path_namespace='\(device)',arg0='\(BlueZ.characteristic)'"
    do { try await bus.subscribe(to: BlueZ.name, where: rule) } catch { throw translated(error) }
  }

  /// Waits until the condition holds. Throws if the session fails or the task is cancelled.
  func wait(until condition: @BusActor () throws -> Bool = { false }) async throws {
    for await _ in changes.subscribe(first: [()]) {
      if let failure { throw failure }
      if try condition() { return }
    }
    throw CancellationError()
  }

  /// The objects under `parent` that have an interface, in the order of their handles.
  func children(of parent: String, with interface: String) -> [(
    path: String, properties: Properties
  )] {
    objects.keys.filter { $0.hasPrefix(parent + "/") }.sorted().compactMap { path in
      objects[path]?[interface].map { (path, $0) }
    }
  }

  private func adapter(named wanted: String?, needsPower: Bool) throws(BluetoothError) -> String {
    let all = children(of: "/org/bluez", with: BlueZ.adapter)
    let names = all.map { String($0.path.split(separator: "/").last ?? "") }
    guard !all.isEmpty else { throw .unavailable("there is no Bluetooth adapter: plug one in") }
    let candidates = all.indices.filter { wanted == nil || names[$0] == wanted }
    guard let first = candidates.first else {
      let known = names.joined(separator: " or ")
      throw .unavailable("there is no adapter \(wanted ?? ""): plug it in, or choose \(known)")
    }
    guard let powered = candidates.first(where: { all[$0].properties.isSet("Powered") }) else {
      if needsPower { throw .adapterOff(names[first]) }
      return all[first].path
    }
    return all[powered].path
  }

  private func translated(_ error: any Error) -> any Error {
    (error as? DBusError).map { failure ?? BluetoothError($0) } ?? error
  }

  private func fail(_ error: BluetoothError) {
    guard failure == nil else { return }
    failure = error
    bus.close()
    changes.send(())
    onFailure?()
  }

  private func receive(_ signal: DBusMessage) {
    guard backlog == nil else {
      backlog?.append(signal)
      return
    }
    guard let subject = signal[0]?.text else { return }
    switch signal.member {
    case "InterfacesAdded":
      for (interface, properties) in signal[1]?.dictionary ?? [:] {
        apply(Change(path: subject, interface: interface, properties: properties.dictionary))
      }
    case "InterfacesRemoved":
      for interface in signal[1]?.texts ?? [] {
        apply(Change(path: subject, interface: interface, properties: nil))
      }
    case "PropertiesChanged":
      for name in signal[2]?.texts ?? [] { objects[signal.path]?[subject]?[name] = nil }
      apply(Change(path: signal.path, interface: subject, properties: signal[1]?.dictionary ?? [:]))
    default: break
    }
  }

  private func apply(_ change: Change) {
    if let properties = change.properties {
      objects[change.path, default: [:]][change.interface, default: [:]].merge(properties) { $1 }
    } else {
      objects[change.path]?[change.interface] = nil
      if objects[change.path]?.isEmpty == true { objects[change.path] = nil }
    }
    if change.path == path, change.interface == BlueZ.adapter {
      if change.properties == nil { fail(.unavailable("\(name) is gone: plug it in again")) }
      if change.properties?["Powered"]?.flag == false, !outlastsPower { fail(.adapterOff(name)) }
    }
    onChange?(change)
    changes.send(())
  }
}
