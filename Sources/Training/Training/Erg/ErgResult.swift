import FitnessUnits
import WatthouseBasics

/// A piece of a ranked distance or time, as it was once rowed.
package struct ErgResult: JSONObject {
  package let activityId: String
  package let day: CalendarDay
  let discipline: Discipline
  package let length: ErgLength
  package let seconds: Double
  package let metres: Double

  package init(
    activityId: String, day: CalendarDay, discipline: Discipline, length: ErgLength,
    seconds: Double, metres: Double
  ) {
    (self.activityId, self.day, self.discipline) = (activityId, day, discipline)
    (self.length, self.seconds, self.metres) = (length, seconds, metres)
  }

  var pace: Double? { discipline.pace(metres: metres, seconds: seconds) }

  func beats(_ other: Self) -> Bool { metres * other.seconds > other.metres * seconds }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "Like `2,000 m` or `30 minutes`", \.length.name)
    fields.add("goal", "The distance or the time that was set", \.length)
    fields.add("duration_s", "In tenths", \.seconds)
    fields.add("distance_m", "In whole metres", \.metres)
    fields.add("pace_s", "For 500 m, or a BikeErg's 1,000 m") { $0.pace?.rounded(places: 1) }
    fields.add("activity_id", "Where it was rowed", \.activityId)
    fields.add("day", "And when", \.day)
  }
}

/// A best that an activity set on its day.
package struct NewErgBest: JSONObject {
  package enum Scope: String, JSONChoice {
    case allTime = "all_time"
    case season
  }

  package let best: ErgResult
  package let scope: Scope
  package let previous: ErgResult?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("best", "The piece", \.best)
    fields.add("scope", "Whether it beat all before it, or those of its season", \.scope)
    fields.add("previous", "The best that it beat", \.previous)
  }
}

/// These take one machine's results, oldest first.
extension [ErgResult] {
  /// Of two that are equal, the earlier stands.
  func best(of length: ErgLength) -> ErgResult? {
    filter { $0.length == length }.reduce(nil) { best, next in
      best.map(next.beats) == false ? best : next
    }
  }

  func bests(on discipline: Discipline) -> [ErgResult] { discipline.rankedPieces.compactMap(best) }

  /// That of the best 2k of the last year, or else of the latest.
  package func twoKPace(on discipline: Discipline, today: CalendarDay) -> Double? {
    let recent = filter { $0.day.distance(to: today) <= 365 }.best(of: discipline.twoK)
    return (recent ?? last { $0.length == discipline.twoK })?.pace
  }

  package func bestsSet(by activityId: String) -> [NewErgBest] {
    let (earlier, own) = (
      Array(prefix { $0.activityId != activityId }), filter { $0.activityId == activityId }
    )
    guard let discipline = own.first?.discipline else { return [] }
    return own.bests(on: discipline).compactMap { result in
      let season = earlier.filter { $0.day.ergSeason == result.day.ergSeason }
      for (scope, rivals) in [(NewErgBest.Scope.allTime, earlier), (.season, season)] {
        let previous = rivals.best(of: result.length)
        if previous.map(result.beats) ?? true {
          return NewErgBest(best: result, scope: scope, previous: previous)
        }
      }
      return nil
    }
  }
}

extension CalendarDay {
  /// The year in which its season began. Concept2's run from 1 May, which is 245 days before the new year.
  package var ergSeason: Int { advanced(by: 245).year - 1 }
}
