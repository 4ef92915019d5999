@_exported import FitnessUnits

/// A point on the globe, in WGS 84 degrees.
public struct Position: Hashable, Codable, Sendable {
  /// Degrees north of the equator.
  public var latitude: Double
  /// Degrees east of Greenwich.
  public var longitude: Double

  /// Takes degrees.
  public init(latitude: Double, longitude: Double) {
    self.latitude = latitude
    self.longitude = longitude
  }
}

/// One second of an activity. Samples come by the thousand, so they hold plain numbers with the
/// unit in the name. A value that is unknown is `nil`.
public struct Sample: Hashable, Sendable {
  /// Seconds from the activity's start, pauses included. A pause has no samples.
  public var second: Int
  /// The lap that it belongs to, from 0.
  public var lap = 0
  /// The power.
  public var watts: Double?
  /// The power that the workout asked for.
  public var targetWatts: Double?
  /// Turns of the crank, or strokes, in a minute.
  public var cadenceRpm: Double?
  /// The pulse.
  public var heartRateBpm: Double?
  /// The speed.
  public var metresPerSecond: Double?
  /// The distance from the activity's start.
  public var distanceMetres: Double?
  /// Where the rider is, on a real or a virtual road.
  public var position: Position?
  /// The height above sea level.
  public var altitudeMetres: Double?
  /// The road's slope.
  public var gradePercent: Double?
  /// The left pedal's share of the power.
  public var balancePercent: Double?
  /// The times between the beats that came in this second.
  public var rrMilliseconds: [UInt16] = []

  /// A sample in which nothing is known yet.
  public init(second: Int) { self.second = second }
}
