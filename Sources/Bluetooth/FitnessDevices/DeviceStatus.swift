import BLECore
import FitnessUnits

/// What is known of a device at one moment.
public struct DeviceStatus: Hashable, Sendable {
  /// Its id. Until it has been heard, this is what it was asked for by, or empty.
  public var id: String
  /// The name that it advertises.
  public var name: String?
  /// What it is. Until it is connected, this is a guess from its advertisement.
  public var kinds: Set<DeviceKind> = []
  /// Where the link stands. At `ready`, ``kinds`` and ``capabilities`` are known.
  public var state = ConnectionState.idle
  /// What keeps it from connecting, or a controller's buttons from being read, with the cure.
  public var problem: String?
  /// The signal's strength in dBm when it was last heard advertising.
  public var rssi: Int?
  /// The battery's charge. Most ANT+ devices tell it only in five steps.
  public var batteryPercent: Int?
  /// What it tells about itself.
  public var information = DeviceInformation()
  /// The targets that it takes. They are kept while it is lost.
  public var capabilities = TrainerCapabilities()
  /// The calibrations that it offers.
  public var calibrations: Set<Calibration> = []
  /// Whether a workout can be programmed into it.
  public var takesWorkouts = false
  /// Whether it is a trainer that obeys this program.
  public var isUnderControl = false
  /// Why a connected machine is not under control.
  public var controlProblem: String?
  /// Whether it may still hold a load, though a light one has been due for 3 s. Tell the rider.
  public var isLoadStuck = false
  /// How many of its packets were skipped because they could not be decoded.
  public var undecodablePackets: Int = 0

  /// The status of a device of which nothing but the id is known.
  public init(id: String) { self.id = id }
}

/// What a device tells about itself. Each part is optional.
public struct DeviceInformation: Hashable, Codable, Sendable {
  /// The maker.
  public var manufacturer: String?
  /// The model's name or number.
  public var model: String?
  /// The serial number.
  public var serialNumber: String?
  /// The hardware's revision.
  public var hardwareRevision: String?
  /// The firmware's revision.
  public var firmwareRevision: String?

  /// Information in which nothing is known.
  public init() {}
}
