import BLECore
import FitnessProfiles
import FitnessUnits

/// The requests of one protocol. A ``ControlLoop`` calls one method at a time, and does the retrying.
protocol Controller: Sendable {
  typealias Progress = @Sendable (CalibrationStep) -> Void

  var channel: ControlChannel { get }

  /// What a packet that was not asked for means for control.
  static func notice(in packet: Packet) -> ControlNotice?

  /// Finds out what the device offers.
  mutating func open() async throws -> Abilities
  mutating func takeControl(_ settings: DeviceSettings) async throws
  /// Sends a target that is within ``TrainerTarget/bounded`` limits, and returns when the trainer is
  /// ready for the next.
  mutating func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws
  /// Returns the last step.
  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  func program(_ workout: PM5.Workout) async throws
}

extension Controller {
  static var zeroOffsetLimit: Duration { .seconds(30) }
  static var spinDownLimit: Duration { .seconds(180) }

  static func notice(in packet: Packet) -> ControlNotice? { nil }

  func takeControl(_ settings: DeviceSettings) async throws {}

  func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws {
    throw DeviceError.unsupported(target.name)
  }

  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  {
    throw DeviceError.unsupported("calibration")
  }

  func program(_ workout: PM5.Workout) async throws {
    throw DeviceError.unsupported("programmed workouts")
  }
}

/// What a device can be asked to do.
struct Abilities: Equatable {
  var capabilities = TrainerCapabilities()
  var calibrations: Set<Calibration> = []
  var takesWorkouts = false
}

/// Something that a device says about control.
enum ControlNotice {
  case controlLost
  /// The target may have been cleared, though control was kept.
  case targetForgotten
  case has(TrainerCapabilities)
  case lacks(any WritableKeyPath<TrainerCapabilities, Bool> & Sendable)

  var changesCapabilities: Bool {
    switch self {
    case .has, .lacks: true
    case .controlLost, .targetForgotten: false
    }
  }
}

extension TrainerCapabilities {
  static let everything = Self(takesPower: true, takesResistance: true, takesGrade: true)

  func takes(_ target: TrainerTarget) -> Bool {
    switch target {
    case .power: takesPower
    case .resistance: takesResistance
    case .grade: takesGrade
    }
  }
}

extension TrainerTarget {
  /// As it stands in a message.
  var name: String {
    switch self {
    case .power: "a power target"
    case .resistance: "a resistance target"
    case .grade: "a slope"
    }
  }

  /// Within what every protocol can express. Not-a-number becomes no load.
  var bounded: TrainerTarget {
    func bound(_ value: Double, _ range: ClosedRange<Double>) -> Double {
      value.isNaN ? 0 : value.clamped(to: range)
    }
    return switch self {
    case .power(let power): .power(Power(watts: bound(power.watts, 0...4000)))
    case .resistance(let fraction): .resistance(fraction: bound(fraction, 0...1))
    case .grade(let grade): .grade(Grade(percent: bound(grade.percent, -100...100)))
    }
  }
}

extension Speed {
  static let still = Self(metresPerSecond: 0)
}
