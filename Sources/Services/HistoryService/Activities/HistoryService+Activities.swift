import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

package struct ActivityPage: JSONObject {
  let activities: [JudgedActivity]
  let next: String?
  let sports: [Sport]
  let totals: PeriodTotals?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("activities", "Newest first", \.activities)
    fields.add("next", "The `before` of the next page. Absent on the last", \.next)
    fields.add("sports", "Those of all the athlete's activities", \.sports)
    fields.add("totals", "Of all matches that count, if they were asked for", \.totals)
  }
}

extension HistoryService {
  /// A page of one athlete's activities, newest first.
  package func activities(
    matching filter: ActivityFilter, before: String?, limit: Int, withTotals: Bool
  ) async throws -> ActivityPage {
    try await read { records in
      var filter = filter
      let athleteId = try records.athleteId(filter.athleteId)
      filter.athleteId = athleteId
      let found = try records.records(matching: filter, before: before, limit: limit + 1)
      let counted = withTotals ? try records.countedRecords(matching: filter) : nil
      return try ActivityPage(
        activities: records.judge(Array(found.prefix(limit))),
        next: found.count > limit ? found[limit - 1].id : nil,
        sports: records.sports(ofAthlete: athleteId),
        totals: counted.map { PeriodTotals(try records.judge($0)) })
    }
  }

  /// Reads one activity in depth, and works out a view of it on a thread of its own.
  package func analyse<View: Sendable>(
    _ id: String, _ view: @escaping @Sendable (Analysis) -> View
  ) async throws -> View {
    let analysis = try await read { try Analysis(of: id, in: $0) }
    return try await offload { view(analysis) }
  }

  package func addActivity(_ typed: ActivityChanges) async throws -> JudgedActivity {
    try await write { try $0.judgedActivity(id: typed.add(to: $0)) }
  }

  package func changeActivity(id: String, _ changes: ActivityChanges) async throws -> JudgedActivity
  {
    try await edit(id) { try changes.save($1, in: $0) }
  }

  package func deleteActivity(id: String) async throws -> JudgedActivity {
    try await edit(id) { try $0.deleteActivity(id: $1) }
  }

  package func undeleteActivity(id: String) async throws -> JudgedActivity {
    try await edit(id) { try $0.undeleteActivity(id: $1) }
  }

  package func chooseRecording(id: String) async throws -> JudgedActivity {
    try await edit(id) { try $0.chooseRecording(id: $1) }
  }

  private func edit(_ id: String, _ change: @escaping @Sendable (Records, String) throws -> Void)
    async throws -> JudgedActivity
  {
    await store.askToRelease(.activity(id))
    return try await write { records in
      // The change may make another activity the `last`.
      let id = try records.record(id: id).id
      try change(records, id)
      return try records.judgedActivity(id: id)
    }
  }
}

extension Records {
  /// Judges activities of one athlete, each by the limits of its day.
  func judge(_ all: [ActivityRecord]) throws -> [JudgedActivity] {
    let days = all.map(\.day)
    guard let first = days.min(), let last = days.max() else { return [] }
    let athlete = try athlete(id: all[0].athleteId, on: first...last)
    return all.map { $0.judged(for: athlete) }
  }

  fileprivate func judgedActivity(id: String) throws -> JudgedActivity {
    try judge([record(id: id)])[0]
  }
}
