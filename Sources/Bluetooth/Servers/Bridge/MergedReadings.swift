import FitnessUnits

/// The latest readings of several devices, and the best of each value among those that still send.
struct MergedReadings: Sendable {
  private struct Source {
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
  ///
  /// A sensor that is made for a value wins over a machine, except for speed, since a machine's
  /// speed goes with its distance. Measured power wins over estimated.
  func readings(over span: Range<Duration>) -> Readings {
    let live = sources.sorted { $0.key < $1.key }.map(\.value)
      .filter { span.upperBound - $0.time <= Readings.lifetime }
    func best<Value>(_ value: KeyPath<Readings, Value?>, _ isPreferred: (Source) -> Bool) -> Source?
    {
      let knowing = live.filter { $0.readings[keyPath: value] != nil }
      return knowing.first(where: isPreferred) ?? knowing.first
    }
    func isMachine(_ source: Source) -> Bool { source.kinds.contains(where: \.isMachine) }

    let meter = live.first { $0.kinds.contains(.power) && $0.readings.power != nil }
    let power = (meter ?? best(\.power) { !$0.readings.isPowerEstimated })?.readings
    let strap = best(\.heartRate) { !isMachine($0) }
    var merged = live.first(where: isMachine)?.readings ?? Readings()
    (merged.power, merged.pedalBalancePercent) = (power?.power, power?.pedalBalancePercent)
    merged.cadence = best(\.cadence) { !isMachine($0) }?.readings.cadence
    merged.speed = best(\.speed, isMachine)?.readings.speed
    (merged.heartRate, merged.hasSkinContact) = (
      strap?.readings.heartRate, strap?.readings.hasSkinContact
    )
    merged.rrIntervals = strap?.beats.filter { span.contains($0.time) }.map(\.interval) ?? []
    return merged
  }
}
