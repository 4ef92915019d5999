import FitnessProfiles
import FitnessUnits

/// Turns a rate back into the count and the event time that a sensor's magnet would give.
package struct TurnCounter: Sendable {
  /// A 700×25 tyre, which is what most apps assume.
  package static let wheelMetres = 2.105

  package private(set) var count = 0
  private var partTurn = 0.0
  private var latestTurnSeconds = 0.0
  private var time: Duration?

  package init() {}

  /// Turns at this rate since the last call, or for five seconds if that was longer ago.
  package mutating func turn(perSecond rate: Double, until now: Duration) {
    let seconds = (now - (time ?? now)).inSeconds.clamped(to: 0...5)
    time = now
    guard rate > 0, rate < 100 else { return }
    partTurn += rate * seconds
    guard partTurn >= 1 else { return }
    count += Int(partTurn)
    partTurn -= partTurn.rounded(.down)
    latestTurnSeconds = now.inSeconds - partTurn / rate
  }

  /// A crank's counter. A rower's strokes count as turns, so that cycling apps show a rate.
  mutating func crank(_ readings: Readings, at now: Duration) -> Revolutions<UInt16>? {
    guard let cadence = readings.cadence ?? readings.strokeRate else { return nil }
    turn(perSecond: cadence.perMinute / 60, until: now)
    return revolutions(ticksPerSecond: 1024)
  }

  package mutating func wheel(_ readings: Readings, at now: Duration, ticksPerSecond: Double)
    -> Revolutions<UInt32>?
  {
    guard let speed = readings.speed else { return nil }
    turn(perSecond: speed.metresPerSecond / Self.wheelMetres, until: now)
    return revolutions(ticksPerSecond: ticksPerSecond)
  }

  private func revolutions<Count>(ticksPerSecond: Double) -> Revolutions<Count> {
    let ticks = Int64(saturating: latestTurnSeconds * ticksPerSecond)
    return Revolutions(
      count: Count(truncatingIfNeeded: count), eventTicks: UInt16(truncatingIfNeeded: ticks))
  }
}
