/// What a device is, as far as a rider needs to tell devices apart.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum DeviceKind: String, CaseIterable, Codable, Sendable {
  /// A trainer or an exercise bike with the Fitness Machine Service, or on ANT+. Asking for this kind
  /// finds the other trainers too: see ``isTrainer``.
  case trainer
  /// A trainer that speaks FE-C, whoever made it. One on ANT+ is also a ``trainer``.
  case tacx
  /// A Wahoo trainer with the maker's own control characteristic.
  case wahoo
  /// A heart rate strap or watch.
  case heartRate = "heart-rate"
  /// A power meter.
  case power
  /// A speed sensor, a cadence sensor, or both in one.
  case speedCadence = "speed-cadence"
  /// A Concept2 BikeErg.
  case bikeErg = "bikeerg"
  /// A rowing or skiing machine.
  case rower
  /// The boxing reflex trainer.
  case reflex
  /// Buttons on the handlebar, such as a shifter.
  case controller

  /// Whether it is a trainer or an exercise bike, whichever protocol it speaks.
  public var isTrainer: Bool { self == .trainer || self == .tacx || self == .wahoo }

  /// Whether the athlete sits on it, as opposed to a sensor. A ride uses one machine.
  public var isMachine: Bool { isTrainer || self == .bikeErg || self == .rower }
}
