import Training
import WatthouseBasics
import WatthouseStore

/// What a new ride is to race.
package struct RaceChoice: JSONObject, Decodable {
  let paceS: Double?
  let activityId: String?

  func race(over workout: Workout?, in store: Store) async throws -> ErgRace {
    switch (paceS, activityId) {
    case (let pace?, nil): return try ErgRace(paceSeconds: pace)
    case (nil, let id?):
      let record = try await store.read { try $0.record(id: id) }
      guard let erg = record.summary.erg else {
        throw Refusal.invalid("that activity was not on an erg, so it cannot be raced")
      }
      return try ErgRace(name: "You on \(record.day)", record: erg, workout: workout)
    default: throw Refusal.invalid("a race needs one of \"pace_s\" and \"activity_id\"")
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("pace_s", "A pace boat's time for 500 m, or a BikeErg's 1,000 m", \.paceS)
    fields.add("activity_id", "Or an earlier activity on an erg", \.activityId)
  }
}
