import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseBasics
import WatthouseReflex
import WatthouseServers

/// A simulated device of one kind: its services, and the rider whom they measure.
final class SimulatedDevice: Sendable {
  let server: GATTServer
  private let services: [any GATTService]
  private let rider: SimulatedRider
  private let clock: any Timeline
  private let presses = Locked<Task<Void, Never>?>(nil)
  private let silentUntil = Locked(Duration.zero)

  /// `isNotifying` tells whether a characteristic has a subscriber, where the radio can know.
  init(
    _ id: DemoID, rider: SimulatedRider, clock: any Timeline,
    isNotifying: @escaping @Sendable (BluetoothUUID) -> Bool = { _ in false }
  ) async {
    let (kind, number) = (id.kind, id.rider)
    let information = DeviceInformationService(model: "Simulated \(id.model)")
    let services: [any GATTService]
    switch kind {
    case .trainer:
      let role = FitnessMachineService.Role.trainer { rider.coast(for: $0) }
      services = [FitnessMachineService(as: role, clock: clock) { rider.load = $0 }, information]
    case .tacx: services = [TacxService(rider: rider, clock: clock), information]
    case .wahoo: services = [WahooService(rider: rider, clock: clock), information]
    case .heartRate: services = [HeartRateService(), BatteryService(), information]
    case .power:
      services = [CyclingPowerService(calibratingOn: clock), BatteryService(), information]
    case .speedCadence: services = [SpeedCadenceService(), BatteryService(), information]
    case .bikeErg, .rower:
      let machine: PM5.MachineType = id.isSkiErg ? .skiErg : kind == .rower ? .rowErg : .bikeErg
      let data = PM5DataService(machine: machine, isNotifying: isNotifying)
      services = [
        data, PM5ControlService(data: data, rider: rider, clock: clock),
        PM5InformationService(machine: machine),
      ]
    case .reflex:
      let board = VirtualBoard.withBoxer(seed: UInt64(number), clock: clock)
      services = [ReflexTrainer(board: board, clock: clock), information]
    case .controller: services = [(id.controller ?? .openBikeControl).service(clock), information]
    }
    let main = type(of: services[0]).uuid
    self.services = services
    self.rider = rider
    self.clock = clock
    server = await GATTServer(
      name: (id.controller?.name ?? Self.name(of: id)) + (number == 1 ? "" : " \(number)"),
      services: services,
      advertising: [main == .pm5DataService ? .pm5Advertisement : main])
  }

  /// Apps know a PM5's machine and an older Wahoo trainer by their names.
  private static func name(of id: DemoID) -> String {
    switch id.kind {
    case .trainer: "Demo trainer"
    case .tacx: "Demo Tacx"
    case .wahoo: "Demo KICKR"
    case .heartRate: "Demo heart rate"
    case .power: "Demo power meter"
    case .speedCadence: "Demo speed and cadence"
    case .bikeErg: "PM5 Demo Bike"
    case .rower: id.isSkiErg ? "PM5 Demo Ski" : "PM5 Demo Row"
    case .reflex: "Demo reflex"
    case .controller: SimulatedController.openBikeControl.name
    }
  }

  /// Sends readings until the task is cancelled.
  func measure() async {
    await services.compactMap { $0 as? any MeasuringService }.keepPublishing(on: clock) { span in
      self.clock.now < self.silentUntil.withLock({ $0 }) ? nil : self.rider.readings(beatsIn: span)
    }
  }

  /// Presses a controller's button for a moment, once the presses before it are over.
  func press(_ button: String) {
    guard let service = services[0] as? any ButtonService else { return }
    presses.withLock { last in
      last = clock.spawn { [earlier = last, clock] in
        await earlier?.value
        await service.set(button, isDown: true)
        try? await clock.sleep(for: .milliseconds(150))
        await service.set(button, isDown: false)
      }
    }
  }

  func fallSilent(for duration: Duration) { silentUntil.withLock { $0 = clock.now + duration } }

  func fail(requests: Set<UInt8>) async {
    await (services[0] as? FitnessMachineService)?.fail(requests: requests)
  }

  func revokeControl() async { await (services[0] as? FitnessMachineService)?.revokeControl() }
}

private actor BatteryService: GATTService {
  static let uuid = BluetoothUUID.batteryService

  var attributes: [any Attribute] {
    [Characteristic.batteryLevel.constant(BatteryLevel(percent: 85))]
  }
}
