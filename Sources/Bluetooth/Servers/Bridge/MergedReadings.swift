import FitnessUnits

/// The latest readings of several devices, and the best of each value among those that still send.
struct MergedReadings: Sendable {
  private struct Source: ReadingsSource {
    let kinds: Set<DeviceKind>
    let readings: Readings
    let time: Duration
    let beats: [(time: Duration, interval: Duration)]
  }

  private var sources: [String: Source] = [:]

  mutating func take(
    _ readings: Readings, from id: String, kinds: Set<DeviceKind>, at time: Duration
  ) {
    let beats = (sources[id]?.beats ?? []) + readings.rrIntervals.map { (time: time, interval: $0) }
    sources = sources.filter { time - $0.value.time <= Readings.lifetime }
    sources[id] = Source(kinds: kinds, readings: readings, time: time, beats: beats.suffix(16))
  }

  /// The values at the end of the span, with the heartbeats that came during it.
  func readings(over span: Range<Duration>) -> Readings {
    let live = sources.sorted { $0.key < $1.key }.map(\.value)
      .filter { span.upperBound - $0.time <= Readings.lifetime }
    let power = Measure.power.source(among: live)?.readings
    let strap = Measure.heartRate.source(among: live)
    var merged = live.first(where: \.isMachine)?.readings ?? Readings()
    (merged.power, merged.pedalBalancePercent) = (power?.power, power?.pedalBalancePercent)
    merged.cadence = Measure.cadence.source(among: live)?.readings.cadence
    merged.speed = Measure.speed.source(among: live)?.readings.speed
    (merged.heartRate, merged.hasSkinContact) = (
      strap?.readings.heartRate, strap?.readings.hasSkinContact
    )
    merged.rrIntervals = strap?.beats.filter { span.contains($0.time) }.map(\.interval) ?? []
    return merged
  }
}
