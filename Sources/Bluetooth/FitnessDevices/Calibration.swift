import FitnessUnits

/// A way to correct a device's power.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum Calibration: String, CaseIterable, Codable, Sendable {
  /// Zeroes a power sensor that bears no load.
  case zeroOffset = "zero-offset"
  /// Times a trainer's flywheel as it coasts.
  case spinDown = "spin-down"
}

/// What the rider is to do during a calibration, and at last its result.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum CalibrationStep: Hashable, Sendable, CustomStringConvertible {
  /// Leave the cranks unloaded.
  case keepStill
  /// Pedal faster, to this speed if the trainer names one.
  case speedUp(to: Speed?)
  /// Let the flywheel coast.
  case stopPedalling
  /// It succeeded, with the figures that the device tells.
  case finished(offset: Int?, spinDownTime: Duration?)

  /// The step in words for the rider.
  public var description: String {
    switch self {
    case .keepStill: "Unclip, and leave the cranks still and upright"
    case .speedUp(nil): "Pedal faster"
    case .speedUp(let speed?): "Pedal up to \(Int(saturating: speed.metresPerSecond * 3.6)) km/h"
    case .stopPedalling: "Stop pedalling, and let the flywheel coast"
    case .finished(_, let time?):
      "Calibrated: it coasted for \(Int(saturating: time.inSeconds * 1000)) ms"
    case .finished(let offset?, nil): "Calibrated: the offset is \(offset)"
    case .finished(nil, nil): "Calibrated"
    }
  }
}
