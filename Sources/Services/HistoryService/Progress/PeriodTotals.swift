import Training
import WatthouseBasics
import WatthouseStore

/// The sums over those of some activities that count.
struct PeriodTotals: JSONObject {
  private let activities: [JudgedActivity]

  init(_ activities: [JudgedActivity]) { self.activities = activities.filter(\.record.counts) }

  /// Of activities that have been chosen already.
  init(counted activities: [JudgedActivity]) { self.activities = activities }

  var movingSeconds: Int { activities.reduce(0) { $0 + $1.summary.movingSeconds } }
  var load: Double? { sum(\.load?.load) }

  /// `nil` if none has the figure.
  private func sum(_ figure: (JudgedActivity) -> Double?) -> Double? {
    let known = activities.compactMap(figure)
    return known.isEmpty ? nil : known.reduce(0, +).rounded(places: 1)
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("count", "How many activities count", \.activities.count)
    fields.add("moving_s", "Their time") { $0.activities.isEmpty ? nil : $0.movingSeconds }
    fields.add("distance_m", "Their distance") { $0.sum(\.summary.distanceMetres) }
    fields.add("ascent_m", "Their ascent") { $0.sum(\.summary.ascentMetres) }
    fields.add("work_kj", "Their work") { $0.sum(\.summary.workKilojoules) }
    fields.add("energy_kcal", "Their food energy") { $0.sum(\.summary.kilocalories) }
    fields.add("load", "Their load", \.load)
  }
}

/// The time that some activities spent in each zone.
struct ZoneTimes: JSONObject {
  private var seconds = Zones.cogganNames.map { _ in 0 }
  private var unzonedSeconds = 0

  init(_ activities: [JudgedActivity]) {
    for activity in activities {
      let own = activity.effort?.zoneSeconds ?? []
      for (zone, time) in own.enumerated() { seconds[zone] += time }
      unzonedSeconds += max(0, activity.summary.movingSeconds - own.reduce(0, +))
    }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("zones_s", "The time in each of the seven zones, by power or heart rate", \.seconds)
    fields.add("unzoned_s", "The time with neither, or with no limit to go by", \.unzonedSeconds)
  }
}
