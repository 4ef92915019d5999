/// What a device measures. A value that is unknown is `nil`, never 0.
public struct Readings: Hashable, Sendable {
  /// The pulse.
  public var heartRate: HeartRate?
  /// The times between new beats, oldest first. Each beat appears once.
  public var rrIntervals: [Duration] = []
  /// Whether a strap touches skin.
  public var hasSkinContact: Bool?
  /// The power at this moment, or of the latest stroke.
  public var power: Power?
  /// Whether `power` comes from a trainer's speed curve and not from a meter.
  public var isPowerEstimated = false
  /// The device's own mean power.
  public var averagePower: Power?
  /// The pedalling rate.
  public var cadence: Cadence?
  /// The speed of the wheel, the flywheel or the boat.
  public var speed: Speed?
  /// The device's own total, which can restart.
  public var distance: Distance?
  /// The brake's setting, on the machine's own scale.
  public var resistanceLevel: Double?
  /// The device's own clock, which can restart.
  public var elapsed: Duration?
  /// The energy spent, from devices that count kilojoules.
  public var energyKilojoules: Double?
  /// The energy spent, from devices that count kilocalories.
  public var energyKilocalories: Double?
  /// The rowing or skiing rate.
  public var strokeRate: Cadence?
  /// The strokes so far.
  public var strokeCount: Int?
  /// The time that 500 m takes at this speed.
  public var pacePer500Metres: Duration?
  /// A Concept2 flywheel's drag factor.
  public var dragFactor: Int?
  /// One pedal's share of the power: the left's, where the meter tells the side.
  public var pedalBalancePercent: Double?
  package var monitor: MonitorState?
  /// The wheel's raw revolution counter.
  package var wheelRevolutions: Int?
  /// The raw time of the wheel's latest revolution, in the protocol's ticks.
  package var wheelEventTicks: Int?
  /// The crank's raw revolution counter.
  package var crankRevolutions: Int?
  /// The raw time of the crank's latest revolution, in the protocol's ticks.
  package var crankEventTicks: Int?

  /// Readings in which nothing is known.
  public init() {}
}
