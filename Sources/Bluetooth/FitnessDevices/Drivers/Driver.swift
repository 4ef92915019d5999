import BLECore
import FitnessProfiles
import FitnessUnits

/// One protocol: how to recognise it, decode it and control it.
struct Driver: Sendable {
  /// Every driver, best first. A device gets the first machine's that it matches, and every
  /// sensor's, which fill in the values that better ones lack.
  static let all: [Driver] = [
    .pm5,
    .fitnessMachine,
    .tacx,
    .antFitnessEquipment,
    .wahoo,
    .fitnessMachineWithoutControl,
    .cyclingPower,
    .antPower,
    .speedCadence,
    .antSpeedCadence,
    .heartRate,
    .antHeartRate,
    .openBikeControl,
    .zwift,
    .di2,
    .lockedController,
    .reflex,
  ]

  /// What the device is, unless ``guess`` or its decoder knows better.
  var kind: DeviceKind
  /// A second kind that the device has while it is of the first.
  var secondKind: DeviceKind?
  /// The services that give it away in a scan.
  var advertised: [BluetoothUUID]
  /// Refines the kind from an advertisement, or gives `nil` if this is not the protocol after all.
  var guess: (@Sendable (Advertisement) -> DeviceKind?)?
  /// The sources of live data. The device must have one of them.
  var characteristics: [BluetoothUUID]
  /// A characteristic that the device must have as well.
  var requires: BluetoothUUID?
  /// What the decoder must learn before the first packet.
  var reads: [BluetoothUUID] = []
  /// Takes the device's characteristics and its name.
  var decoder: @Sendable (AttributeTable, String) -> any PacketDecoder
  /// Gives `nil` if the device has nothing to write to, as in a capture of notifications alone.
  var controller: @Sendable (ControlChannel) -> (any Controller)? = { _ in nil }
  /// Whether it is used on a machine that has its characteristics too.
  var joinsMachines = true
  /// What to write every 5 s, given the device's characteristics and its name, to keep it awake.
  var keepAlive: @Sendable (AttributeTable, String) -> Packet? = { _, _ in nil }
  /// The maker's lock, where the device's name and its information show one.
  var lock: @Sendable (String, DeviceInformation) -> VendorLock? = { _, _ in nil }

  func guessKind(_ device: Advertisement) -> DeviceKind? { guess.map { $0(device) } ?? kind }

  /// Scans list the reflex trainer. It has no readings, and a client of its own.
  private static let reflex = Driver(
    kind: .reflex, advertised: ["1a120001-35e0-4186-b23f-3d791b2886e0"], characteristics: [],
    decoder: { _, _ in NoDecoder() })
}

extension [Driver] {
  /// Those that drive a device with these characteristics, best first.
  func matching(_ attributes: AttributeTable) -> [Driver] {
    let found = filter { driver in
      driver.characteristics.contains(where: attributes.contains)
        && driver.requires.map(attributes.contains) ?? true
    }
    guard let machine = found.first(where: \.kind.isMachine) else { return found }
    let sensors = found.filter {
      !$0.kind.isMachine && $0.joinsMachines && $0.characteristics != machine.characteristics
    }
    return [machine] + sensors
  }

  /// The devices that advertise a service of one of them.
  var scanFilter: ScanFilter { ScanFilter(services: Set(flatMap(\.advertised))) }

  /// What a device seems to be to them.
  func kinds(of device: Advertisement) -> Set<DeviceKind> {
    let drivers = filter { !device.services.isDisjoint(with: $0.advertised) }
    return Set(
      mainOf: drivers.compactMap { driver in driver.guessKind(device).map { (driver, $0) } })
  }
}

struct NoDecoder: PacketDecoder {
  func decode(_ packet: Packet, into values: inout HeldValues) {}
}
