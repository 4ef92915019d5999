extension Readings {
  /// What a person can produce. A value outside its range is a device's fault, and is unknown.
  package enum Limit {
    /// A meter can read a little below zero when the rider back-pedals.
    package static let watts = -200.0...3000
    package static let turnsPerMinute = 0.0...254
    package static let strokesPerMinute = 0.0...120
    /// A racing heart can pass 255, which by itself is what devices send for no value.
    package static let beatsPerMinute = 20.0...280
    package static let metresPerSecond = 0.0...50
    package static let secondsPer500Metres = 20.0...3600
    package static let balancePercent = 0.0...100
  }

  /// A value that has not been sent for this long is unknown.
  package static let lifetime = Duration.seconds(3)

  /// The readings, less the values that are past their ``Limit``.
  package var believable: Readings {
    func keep<Value>(
      _ value: inout Value?, in range: ClosedRange<Double>, _ number: (Value) -> Double
    ) {
      if let known = value, !range.contains(number(known)) { value = nil }
    }
    var kept = self
    keep(&kept.power, in: Limit.watts) { $0.watts }
    keep(&kept.averagePower, in: Limit.watts) { $0.watts }
    keep(&kept.cadence, in: Limit.turnsPerMinute) { $0.perMinute }
    keep(&kept.strokeRate, in: Limit.strokesPerMinute) { $0.perMinute }
    keep(&kept.heartRate, in: Limit.beatsPerMinute) { $0.beatsPerMinute }
    if heartRate?.beatsPerMinute == 255 { kept.heartRate = nil }
    keep(&kept.speed, in: Limit.metresPerSecond) { $0.metresPerSecond }
    keep(&kept.pacePer500Metres, in: Limit.secondsPer500Metres) { $0.inSeconds }
    keep(&kept.pedalBalancePercent, in: Limit.balancePercent) { $0 }
    kept.rrIntervals.removeAll { !Limit.beatsPerMinute.contains(60 / $0.inSeconds) }
    return kept
  }
}
