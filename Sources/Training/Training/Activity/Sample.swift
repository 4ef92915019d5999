@_exported import FitnessUnits

/// A point on the globe, in WGS 84 degrees.
@usableFromInline package struct Position: Hashable, Codable, Sendable {
  /// Degrees north of the equator.
  @usableFromInline package var latitude: Double
  /// Degrees east of Greenwich.
  @usableFromInline package var longitude: Double

  /// Takes degrees.
  @inlinable package init(latitude: Double, longitude: Double) {
    self.latitude = latitude
    self.longitude = longitude
  }
}

/// One second of an activity. Samples come by the thousand, so they hold plain numbers with the
/// unit in the name. A value that is unknown is `nil`.
@usableFromInline package struct Sample: Hashable, Sendable {
  /// Seconds from the activity's start, pauses included. A pause has no samples.
  package var second: Int
  /// The lap that it belongs to, from 0.
  package var lap = 0
  /// The power.
  @inlinable package var watts: Double? {
    get { numbers.watts.value }
    set { numbers.watts.value = newValue }
  }
  /// The power that the workout asked for.
  @inlinable package var targetWatts: Double? {
    get { numbers.targetWatts.value }
    set { numbers.targetWatts.value = newValue }
  }
  /// Turns of the crank, or strokes, in a minute.
  @inlinable package var cadenceRpm: Double? {
    get { numbers.cadenceRpm.value }
    set { numbers.cadenceRpm.value = newValue }
  }
  /// The pulse.
  @inlinable package var heartRateBpm: Double? {
    get { numbers.heartRateBpm.value }
    set { numbers.heartRateBpm.value = newValue }
  }
  /// The speed.
  @inlinable package var metresPerSecond: Double? {
    get { numbers.metresPerSecond.value }
    set { numbers.metresPerSecond.value = newValue }
  }
  /// The distance from the activity's start.
  @inlinable package var distanceMetres: Double? {
    get { numbers.distanceMetres.value }
    set { numbers.distanceMetres.value = newValue }
  }
  /// Where the rider is, on a real or a virtual road.
  @inlinable package var position: Position? {
    get {
      guard let north = numbers.latitude.value, let east = numbers.longitude.value else {
        return nil
      }
      return Position(latitude: north, longitude: east)
    }
    set {
      (numbers.latitude.value, numbers.longitude.value) = (newValue?.latitude, newValue?.longitude)
    }
  }
  /// The height above sea level.
  @inlinable package var altitudeMetres: Double? {
    get { numbers.altitudeMetres.value }
    set { numbers.altitudeMetres.value = newValue }
  }
  /// The road's slope.
  @inlinable package var gradePercent: Double? {
    get { numbers.gradePercent.value }
    set { numbers.gradePercent.value = newValue }
  }
  /// The left pedal's share of the power.
  @inlinable package var balancePercent: Double? {
    get { numbers.balancePercent.value }
    set { numbers.balancePercent.value = newValue }
  }
  /// The times between the beats that came in this second.
  package var rrMilliseconds: [UInt16] = []
  @usableFromInline var numbers = Numbers()

  /// A sample in which nothing is known yet.
  package init(second: Int) { self.second = second }
}

extension Sample {
  /// A `Double?` in half the room: NaN stands for `nil`. Reading a long ride is bound by memory.
  @usableFromInline struct Number: Hashable, Sendable {
    @usableFromInline var stored = Double.nan

    @inlinable var value: Double? {
      get { stored.isNaN ? nil : stored }
      set { stored = newValue ?? .nan }
    }

    @usableFromInline static func == (left: Self, right: Self) -> Bool { left.value == right.value }
    @usableFromInline func hash(into hasher: inout Hasher) { hasher.combine(value) }
  }

  @usableFromInline struct Numbers: Hashable, Sendable {
    @usableFromInline var watts = Number()
    @usableFromInline var targetWatts = Number()
    @usableFromInline var cadenceRpm = Number()
    @usableFromInline var heartRateBpm = Number()
    @usableFromInline var metresPerSecond = Number()
    @usableFromInline var distanceMetres = Number()
    @usableFromInline var altitudeMetres = Number()
    @usableFromInline var gradePercent = Number()
    @usableFromInline var balancePercent = Number()
    @usableFromInline var latitude = Number()
    @usableFromInline var longitude = Number()
  }
}
