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

extension SampleChannel {
  /// In the order of a CSV file's columns.
  package static let all = [
    power, target, cadence, heartRate, speed, distance, grade, balance, altitude, latitude,
    longitude,
  ]

  package static let power = Self(
    "power_w", "The power", \.watts, storedField: 1, limits: 0...2500, chartPlaces: 0)
  package static let target = Self(
    "target_w", "The power that was asked for", \.targetWatts, storedField: 2, limits: 0...10_000,
    chartPlaces: 0)
  package static let cadence = Self(
    "cadence_rpm", "The cadence or stroke rate", \.cadenceRpm, storedField: 3, limits: 0...300,
    chartPlaces: 0)
  package static let heartRate = Self(
    "heart_rate_bpm", "The heart rate", \.heartRateBpm, storedField: 4, limits: 1...300,
    chartPlaces: 0)
  package static let speed = Self(
    "speed_mps", "The speed", \.metresPerSecond, storedField: 5, storedSteps: 1000,
    limits: 0...100, chartPlaces: 2)
  package static let distance = Self(
    "distance_m", "From the start", \.distanceMetres, storedField: 6, storedSteps: 1000)
  package static let altitude = Self(
    "altitude_m", "Above sea level", \.altitudeMetres, storedField: 7, chartPlaces: 1)
  package static let grade = Self("grade_percent", "The slope", \.gradePercent, storedField: 8)
  package static let balance = Self(
    "pedal_balance_percent", "The left pedal's share of the power", \.balancePercent,
    storedField: 9, limits: Readings.Limit.balancePercent,
    origin: Origin(measure: .power) { $0.pedalBalancePercent })
  package static let latitude = Self(
    "latitude_deg", "North of the equator", \.latitude, storedField: 10, storedSteps: 1e8,
    filePlaces: 7)
  package static let longitude = Self(
    "longitude_deg", "East of Greenwich", \.longitude, storedField: 11, storedSteps: 1e8,
    filePlaces: 7)
}
