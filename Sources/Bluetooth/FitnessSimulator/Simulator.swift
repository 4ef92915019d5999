import BLECore
import FitnessUnits

/// A simulated device of each kind that has a built-in driver, all measuring one simulated rider.
///
/// The ids are `demo:` and the kind, such as `demo:trainer` and `demo:heart-rate`. The devices speak
/// their real protocols in bytes, so a program cannot tell them from hardware. One sends only while
/// it is connected.
public final class Simulator: Sendable {
  /// Something that goes wrong with a device.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Fault: Hashable, Sendable {
    /// The FTMS trainer drops its target and says that control is lost. Other devices ignore it.
    case controlRevoked
    /// The device stays connected but sends no readings for this long.
    case silence(Duration)
    /// The device sends these bytes, which need not make sense.
    case packet(Packet)
  }

  /// The rider behind the `demo:KIND` devices.
  public let rider: SimulatedRider
  private let transport: SimulatedCentral
  private let clock: any Timeline

  /// Give the `Radio` the same clock.
  public init(clock: any Timeline = .system) {
    self.clock = clock
    rider = SimulatedRider(seed: 1, clock: clock)
    transport = SimulatedCentral(firstRider: rider, clock: clock)
  }

  /// The transport that reaches the devices.
  public var central: any Central { transport }

  /// Brings in another rider, with devices of their own: `demo:KIND:2` for the second, and so on.
  /// Until then, such a device is found only by its id.
  @discardableResult
  public func addRider() async -> SimulatedRider { await transport.addRider() }

  /// Moves a device out of range, which closes its links, or back into it.
  public func setInRange(_ isInRange: Bool, device id: String) async {
    guard let id = try? DemoID(parsing: id) else { return }
    _ = await transport.simulated(id)
    await transport.radio.setInRange(isInRange, device: id.description)
  }

  /// Makes a device misbehave. An id that is not one of the simulator's is ignored.
  public func inject(_ fault: Fault, device id: String) async {
    guard let id = try? DemoID(parsing: id) else { return }
    switch fault {
    case .controlRevoked: await transport.simulated(id).revokeControl()
    case .silence(let duration): await transport.simulated(id).fallSilent(for: duration)
    case .packet(let packet):
      for link in transport.radio.links(to: id.description) { link.inbox.deliver(packet) }
    }
  }

  /// Puts one of the rider's devices on another radio, for other programs to use, until the task is
  /// cancelled. `onAir` gets the name that it advertises.
  public func serve(
    _ kind: DeviceKind, on peripheral: any Peripheral,
    onAir: @escaping @Sendable (String) -> Void = { _ in }
  ) async throws {
    try await serve(model: kind.rawValue, on: peripheral, onAir: onAir)
  }

  /// As `serve(_:on:onAir:)`, for any of the ``models``. A controller presses its first two buttons
  /// in turn, one every 3 s.
  package func serve(
    model: String, on peripheral: any Peripheral, onAir: @escaping @Sendable (String) -> Void
  ) async throws {
    let id = try DemoID(parsing: "\(DemoID.scheme):\(model)")
    let simulated = await SimulatedDevice(id, rider: rider, clock: clock)
    async let _ = simulated.measure()
    async let _ = keepPressing(Array(id.controller?.buttons.prefix(2) ?? []), on: simulated)
    try await peripheral.serve(simulated.server) { onAir(simulated.server.name) }
  }

  /// The rider behind a device, or `nil` if it is not one of the simulator's.
  package func rider(of id: String) async -> SimulatedRider? {
    guard let id = try? DemoID(parsing: id) else { return nil }
    return await transport.rider(id.rider)
  }

  private func keepPressing(_ buttons: [String], on device: SimulatedDevice) async {
    var count = 0
    while !buttons.isEmpty, (try? await clock.sleep(for: .seconds(3))) != nil {
      device.press(buttons[count % buttons.count])
      count += 1
    }
  }

  /// Presses a controller's button for a moment. `demo:controller` has `shift_up` and `shift_down`,
  /// among others. Other devices ignore it.
  public func press(_ button: String, device id: String) async {
    guard let id = try? DemoID(parsing: id) else { return }
    await transport.simulated(id).press(button)
  }

  /// What can follow `demo:` in an id: each kind, the SkiErg, and each model of controller.
  package static let models =
    DeviceKind.simulated.map(\.rawValue) + [DemoID.skiErg] + SimulatedController.all.map(\.id)

  /// None, unless it is a simulated controller.
  package static func buttons(of id: String) -> [String] {
    (try? DemoID(parsing: id))?.controller?.buttons ?? []
  }

  /// Makes a device's present links send and answer nothing, though they stay open.
  package func hangLinks(to id: String) {
    for link in transport.radio.links(to: id) { link.hang() }
  }

  /// Makes an FTMS trainer turn down the requests with these codes, and keep its load.
  package func fail(requests: Set<UInt8>, device id: String) async {
    guard let id = try? DemoID(parsing: id) else { return }
    await transport.simulated(id).fail(requests: requests)
  }

  /// Brings in riders until there are this many.
  package func addRiders(upTo count: Int) async { await transport.addRiders(upTo: count) }

  package static func id(of kind: DeviceKind, rider: Int) -> String {
    DemoID(kind: kind, rider: rider).description
  }

  /// The number of the rider whose device this is, or `nil` if it is not a simulated one.
  package static func rider(of id: String) -> Int? { (try? DemoID(parsing: id))?.rider }

  /// Throws if this is not the id of a simulated device.
  package static func check(_ id: String) throws(BluetoothError) { _ = try DemoID(parsing: id) }
}
