import FitnessProfiles
import FitnessUnits

/// Works out speed, distance and cadence from the counters of a wheel and a crank. A rate past
/// its limit means that the counter was reset.
struct RevolutionCounters {
  private var wheel = RevolutionRate()
  private var crank = RevolutionRate()
  private var metres = 0.0

  mutating func take<Count>(
    wheel turns: Revolutions<Count>?, ticksPerSecond: Double = 1024, into values: inout HeldValues
  ) {
    guard let turns else { return }
    values.report(\.wheelRevolutions, Int(clamping: turns.count))
    values.report(\.wheelEventTicks, Int(turns.eventTicks))
    let circumference = values.settings.wheelCircumference.metres
    let newTurns = wheel.advance(
      to: turns, at: values.now, ticksPerSecond: ticksPerSecond,
      limit: Readings.Limit.metresPerSecond.upperBound / circumference)
    metres += newTurns * circumference
    guard let rate = wheel.perSecond else { return values.derive(\.speed, nil) }
    values.derive(\.speed, Speed(metresPerSecond: rate * circumference))
    values.derive(\.distance, Distance(metres: metres))
  }

  mutating func take(crank turns: Revolutions<UInt16>?, into values: inout HeldValues) {
    guard let turns else { return }
    values.report(\.crankRevolutions, Int(turns.count))
    values.report(\.crankEventTicks, Int(turns.eventTicks))
    _ = crank.advance(
      to: turns, at: values.now, ticksPerSecond: 1024,
      limit: Readings.Limit.turnsPerMinute.upperBound / 60)
    values.derive(\.cadence, crank.perSecond.map { Cadence(perMinute: $0 * 60) })
  }
}

/// The rate of one counter. Its times come from the ticks, since packets arrive in bursts.
private struct RevolutionRate {
  private(set) var perSecond: Double?
  private var baseline: (count: UInt32, ticks: UInt16, time: Duration)?
  private var heardAt = Duration.zero
  private var movedAt = Duration.zero

  /// Returns the new turns that count towards a distance.
  mutating func advance<Count>(
    to latest: Revolutions<Count>, at now: Duration, ticksPerSecond: Double, limit: Double
  ) -> Double {
    let wrap = Duration.seconds(65536 / ticksPerSecond)
    let event = (UInt32(truncatingIfNeeded: latest.count), latest.eventTicks, now)
    defer { heardAt = now }
    guard let baseline, now - heardAt < wrap else {
      (self.baseline, perSecond, movedAt) = (event, nil, now)
      return 0
    }

    var turns = Double(latest.count &- Count(truncatingIfNeeded: baseline.count))
    let seconds = Double(latest.eventTicks &- baseline.ticks) / ticksPerSecond
    if turns == 0 || seconds == 0 {
      turns = 0
    } else if now - baseline.time >= wrap || turns / seconds > limit {
      // The ticks have wrapped during a stop, or the counter was reset.
      (self.baseline, turns) = (event, 0)
    } else {
      (self.baseline, perSecond, movedAt) = (event, turns / seconds, now)
    }
    // A combined sensor with no crank magnet sends a count that stays 0, which is no cadence.
    if now - movedAt >= HeldValues.freshness, perSecond != nil || latest.count != 0 {
      perSecond = 0
    }
    return turns
  }
}
