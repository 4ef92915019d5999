import WatthouseBasics
import WatthouseReflex
import WatthouseSQLite

extension Outcome: SQLConvertible {
  package var sqlValue: SQLValue { Int(rawValue).sqlValue }

  package init?(sqlValue: SQLValue) {
    guard let number = Int(sqlValue: sqlValue), let code = UInt8(exactly: number) else {
      return nil
    }
    self.init(rawValue: code)
  }
}

extension Database {
  /// Adds a result, or what it has gained since it was last saved, and returns its id.
  @discardableResult
  package func save(_ result: DrillResult) throws -> Int {
    let id = try result.id == 0 ? insert(result) : result.id
    let changed = try run(
      """
      UPDATE drill_result SET false_starts = \(result.falseStarts),
        is_complete = \(result.isComplete) WHERE id = \(id)
      """)
    guard changed == 1 else { throw StoreError.notFound("the result was deleted while it ran") }
    let saved: Int? = try value(
      "SELECT ifnull(max(step), -1) FROM drill_response WHERE result_id = \(id)")
    for step in result.responses where step.step > saved ?? -1 {
      try run(
        """
        INSERT INTO drill_response VALUES (\(id), \(step.step), \(step.target), \(step.outcome),
          \(step.reactionMs), \(step.round))
        """)
    }
    for (round, bpm) in result.heartRatesBpm {
      try run("REPLACE INTO drill_heart_rate VALUES (\(id), \(round), \(bpm))")
    }
    return id
  }

  package func deleteDrillResult(id: Int) throws {
    guard try run("DELETE FROM drill_result WHERE id = \(id)") > 0 else {
      throw StoreError.notFound("there is no such drill result")
    }
  }

  /// The kinds of board that an athlete, or with `nil` anyone, has results from, latest first.
  package func drillOrigins(of athleteId: Int?) throws -> [DrillResult.Origin] {
    try rows(
      """
      SELECT origin FROM drill_result WHERE athlete_id = ifnull(\(athleteId), athlete_id)
      GROUP BY 1 ORDER BY max(id) DESC
      """
    ) { try $0[0] }
  }

  package func drillResult(id: Int) throws -> DrillResult? {
    try drillResults(where: "id = \(id)", limit: 1).first
  }

  /// An athlete's latest results, oldest first. With no origin, those of every kind of board.
  package func drillResults(
    of athleteId: Int, origin: DrillResult.Origin?, since unixTime: Int = .min, limit: Int = .max
  ) throws -> [DrillResult] {
    try drillResults(
      where: """
        athlete_id = \(athleteId) AND origin = ifnull(\(origin), origin)
        AND started_at >= \(unixTime)
        """, limit: limit)
  }

  /// The athlete's other complete results of the same drill, on the same kind of board.
  package func drillResults(comparableTo result: DrillResult) throws -> [DrillResult] {
    let key = result.drillKey
    return try drillResults(
      where: """
        athlete_id = \(result.athleteId) AND origin = \(result.origin) AND is_complete
        AND id != \(result.id) AND ifnull(drill_key = \(key), name = \(result.name))
        """, limit: .max
    ).filter { $0.drillKey == key }
  }

  private func insert(_ result: DrillResult) throws -> Int {
    try addBoxer(athleteId: result.athleteId)
    try run(
      """
      INSERT INTO drill_result
        (athlete_id, origin, started_at, name, planned_steps, plan, drill_key, seed)
      VALUES (\(result.athleteId), \(result.origin), \(result.startedAt), \(result.name),
        \(result.plannedSteps ?? 0), \(result.plan?.json.text), \(result.storedKey), \(result.seed))
      """)
    return lastInsertedID
  }

  private func drillResults(where condition: SQL, limit: Int) throws -> [DrillResult] {
    var plans: [String?: DrillPlan] = [:]
    let newestFirst = try rows(
      """
      SELECT id, athlete_id, origin, name, started_at, planned_steps, plan, drill_key, seed,
        false_starts, is_complete
      FROM drill_result WHERE \(condition) ORDER BY started_at DESC, id DESC LIMIT \(limit)
      """
    ) { row in
      var result = try DrillResult(athleteId: row[1], origin: row[2], name: row[3])
      result.id = try row[0]
      result.startedAt = try row[4]
      let (planned, plan): (Int, String?) = try (row[5], row[6])
      result.plannedSteps = planned == 0 ? nil : planned
      result.plan = try plans[plan] ?? DrillPlan(stored: plan)
      plans[plan] = result.plan
      result.storedKey = try row[7]
      result.seed = try row[8]
      result.falseStarts = try row[9]
      result.isComplete = try row[10]
      result.responses = try responses(of: result.id)
      try forEachRow(
        "SELECT round, average_bpm FROM drill_heart_rate WHERE result_id = \(result.id)"
      ) { result.heartRatesBpm[try $0[0] as Int] = try $0[1] as Double }
      return result
    }
    return newestFirst.reversed()
  }

  private func responses(of resultId: Int) throws -> [StepResponse] {
    try rows(
      """
      SELECT step, target, outcome, reaction_ms, round FROM drill_response
      WHERE result_id = \(resultId) ORDER BY step
      """
    ) {
      try StepResponse(step: $0[0], target: $0[1], outcome: $0[2], reactionMs: $0[3], round: $0[4])
    }
  }
}
