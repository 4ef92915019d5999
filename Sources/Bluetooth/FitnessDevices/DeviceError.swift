import FitnessProfiles

/// Why a device did not do what was asked. The description says what to do.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum DeviceError: Error, Hashable, CustomStringConvertible {
  /// It speaks no protocol that has a driver.
  case unknownProtocol
  /// It is not connected.
  case notConnected
  /// It does not offer this. The text names what was asked for.
  case unsupported(String)
  /// It is in the middle of a calibration, or of taking a workout.
  case busy
  /// It turned a request down. The text names the request.
  case refused(String, ControlResult)
  /// It tried to calibrate and failed.
  case calibrationFailed(Calibration)
  /// A PM5 did not take a workout.
  case workoutRefused

  /// The cause and the cure.
  public var description: String {
    switch self {
    case .unknownProtocol:
      "the device is no trainer, erg or sensor that Watthouse knows: check that it is the right one"
    case .notConnected: "the device is not connected: wake it, and try again when it is"
    case .unsupported(let what): "the device does not offer \(what)"
    case .busy: "the device is being calibrated or programmed: wait for that to end"
    case .refused(let what, .controlNotPermitted):
      "the trainer refused \(what): close other apps and head units that control it"
    case .refused(let what, let result):
      "the device refused \(what) (\(result)): if this lasts, switch it off and on"
    case .calibrationFailed(.zeroOffset):
      "the zero offset failed: unclip, keep the cranks still, and try again"
    case .calibrationFailed(.spinDown):
      "the spin-down failed: warm the trainer up, and do not pedal or brake while it coasts"
    case .workoutRefused:
      "the monitor did not take the workout: stop rowing until it shows. A monitor takes 1 to "
        + "\(PM5.Workout.mostIntervals) intervals of at least 20 s or 100 m, with rests of up to 9:55"
    }
  }
}
