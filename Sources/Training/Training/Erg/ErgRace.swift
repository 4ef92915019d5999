import FitnessUnits
import WatthouseBasics

/// A boat to race: one at a steady pace, or an earlier piece of the athlete's, split by split.
package struct ErgRace: Hashable, Codable, Sendable {
  private struct Leg: Hashable, Codable, Sendable {
    let seconds: Double
    let metres: Double
  }

  /// Where the athlete is against it.
  package struct Standing: JSONObject {
    package let name: String
    package let metres: Double
    package let gapMetres: Double
    package let gapSeconds: Double

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "What is being raced", \.name)
      fields.add("distance_m", "How far it has got") { $0.metres.rounded(places: 1) }
      fields.add("gap_m", "The athlete's lead") { $0.gapMetres.rounded(places: 1) }
      fields.add("gap_s", "That lead as a time") { $0.gapSeconds.rounded(places: 1) }
    }
  }

  private let name: String
  /// For a steady boat, one leg of no distance: its time is the pace of whichever machine is used.
  private let legs: [Leg]

  package init(paceSeconds: Double) throws(Refusal) {
    guard (50...900).contains(paceSeconds) else {
      throw .invalid("the race's \"pace_s\" must be a number from 50 to 900")
    }
    (name, legs) = ("Pace boat", [Leg(seconds: paceSeconds, metres: 0)])
  }

  /// Where the record has several pieces, it is the fastest that is as long as the workout.
  package init(name: String, record: ErgRecord, workout: Workout?) throws(Refusal) {
    let length = workout.flatMap { $0.steps.count == 1 ? ErgLength($0.steps[0]) : nil }
    let matching = record.pieces.filter {
      length == .metres($0.metres) || length == .seconds($0.seconds)
    }
    let best = matching.min { $0.seconds / $0.metres < $1.seconds / $1.metres }?.splits
    self.name = name
    legs = (best ?? record.splits).filter { $0.seconds > 0 && $0.metres > 0 }
      .map { Leg(seconds: $0.seconds, metres: $0.metres) }
    guard !legs.isEmpty else { throw .invalid("that activity has no splits to race") }
  }

  /// With intervals, the boats start level in each, and this one rows its own of the same number.
  func standing(seconds: Double, metres: Double, interval: Int?, paceMetres: Double) -> Standing {
    let own = interval.map { [legs[min($0, legs.count - 1)]] } ?? legs
    var (left, reached, speed) = (seconds, 0.0, 0.0)
    for leg in own where left > 0 || speed == 0 {
      speed = (leg.metres > 0 ? leg.metres : paceMetres) / leg.seconds
      reached += speed * min(left, leg.seconds)
      left -= min(left, leg.seconds)
    }
    reached += speed * left
    return Standing(
      name: name, metres: reached, gapMetres: metres - reached,
      gapSeconds: (metres - reached) / speed)
  }
}
