/// Something that the athlete did at one moment. It is reported once, where a reading stands until
/// it changes.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum AthleteEvent: Hashable, Sendable {
  /// A button went down. Its driver names it, in snake case: `shift_up` and `shift_down` change gear.
  case pressed(String)
  /// A button came up, or the link dropped while it was down.
  case released(String)
  /// A monitor has ended a split or an interval.
  case finishedSplit(Split)

  /// A split or an interval, as the machine's own monitor measured it.
  public struct Split: Hashable, Sendable {
    /// Its place in the workout, from 1.
    public var number: Int
    /// The time of the work.
    public var duration: Duration
    /// The distance of the work.
    public var distance: Distance
    /// The time of the rest after it.
    public var restDuration = Duration.zero
    /// The distance covered during that rest.
    public var restDistance = Distance(metres: 0)

    /// A split with no rest.
    public init(number: Int, duration: Duration, distance: Distance) {
      self.number = number
      self.duration = duration
      self.distance = distance
    }
  }
}
