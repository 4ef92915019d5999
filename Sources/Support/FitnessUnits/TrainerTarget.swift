/// The load that a trainer is asked to give.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum TrainerTarget: Hashable, Sendable {
  /// ERG mode: this power, whatever the cadence.
  case power(Power)
  /// A fixed brake, from 0 for the machine's lightest setting to 1 for its heaviest.
  case resistance(fraction: Double)
  /// The feel of a road with this slope.
  case grade(Grade)
}

/// The kinds of ``TrainerTarget`` that a machine takes.
public struct TrainerCapabilities: Hashable, Codable, Sendable {
  /// Whether it has an ERG mode.
  public var takesPower: Bool
  /// Whether its brake can be set.
  public var takesResistance: Bool
  /// Whether it simulates a slope.
  public var takesGrade: Bool
  /// How many settings the brake has, both ends included, or `nil` if it is stepless.
  public var resistanceLevels: Int?

  /// Whether it takes any target at all.
  public var isControllable: Bool { takesPower || takesResistance || takesGrade }

  /// By default, those of a sensor: none.
  public init(
    takesPower: Bool = false, takesResistance: Bool = false, takesGrade: Bool = false,
    resistanceLevels: Int? = nil
  ) {
    self.takesPower = takesPower
    self.takesResistance = takesResistance
    self.takesGrade = takesGrade
    self.resistanceLevels = resistanceLevels
  }
}
