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
  package func drills() throws -> [SavedDrill] {
    try rows("SELECT id, name, steps FROM drill ORDER BY name COLLATE NOCASE, id") { row in
      let steps = try JSON.decode([Drill.Step].self, from: (row[2] as String).utf8)
      return try SavedDrill(id: row[0], name: row[1], steps: steps)
    }
  }

  /// Adds a drill, or with an id replaces that one.
  package func save(_ drill: Drill, named name: String, id: Int?) throws -> SavedDrill {
    let steps = drill.steps.json.text
    let changed = try run(
      id == nil
        ? "INSERT INTO drill (name, steps) VALUES (\(name), \(steps))"
        : "UPDATE drill SET name = \(name), steps = \(steps) WHERE id = \(id)")
    guard changed == 1 else { throw StoreError.notFound("there is no such drill") }
    return SavedDrill(id: id ?? lastInsertedID, name: name, steps: drill.steps)
  }

  package func deleteDrill(id: Int) throws {
    guard try run("DELETE FROM drill WHERE id = \(id)") > 0 else {
      throw StoreError.notFound("there is no such drill")
    }
  }

  package func deleteDrillResult(id: Int) throws {
    guard try run("DELETE FROM drill_result WHERE id = \(id)") > 0 else {
      throw StoreError.notFound("there is no such drill result")
    }
  }

  /// The kinds of board that an athlete has results from, latest first.
  package func drillOrigins(of athleteId: Int) throws -> [DrillResult.Origin] {
    try rows(
      "SELECT origin FROM drill_result WHERE athlete_id = \(athleteId) GROUP BY 1 ORDER BY max(id) DESC"
    ) { try $0[0] }
  }

  package func add(_ result: DrillResult) throws {
    try run(
      """
      INSERT INTO drill_result (athlete_id, origin, started_at, name, planned_steps)
      VALUES (\(try athlete(id: result.athleteId).id), \(result.origin), \(result.startedAt),
        \(result.name), \(result.plannedSteps))
      """)
    let id = lastInsertedID
    for step in result.responses {
      try run(
        """
        INSERT INTO drill_response
        VALUES (\(id), \(step.step), \(step.target), \(step.outcome), \(step.reactionMs))
        """)
    }
  }

  /// An athlete's latest results, oldest first. With no origin, those of every kind of board.
  package func drillResults(of athleteId: Int, origin: DrillResult.Origin?, limit: Int = .max)
    throws
    -> [DrillResult]
  {
    let newestFirst = try rows(
      """
      SELECT id, origin, started_at, name, planned_steps FROM drill_result
      WHERE athlete_id = \(athleteId) AND origin = ifnull(\(origin), origin)
      ORDER BY started_at DESC, id DESC LIMIT \(limit)
      """
    ) { row in
      var result = try DrillResult(
        athleteId: athleteId, origin: row[1], name: row[3], plannedSteps: row[4])
      result.id = try row[0]
      result.startedAt = try row[2]
      result.responses = try responses(of: result.id)
      return result
    }
    return newestFirst.reversed()
  }

  private func responses(of resultId: Int) throws -> [StepResponse] {
    try rows(
      """
      SELECT step, target, outcome, reaction_ms FROM drill_response
      WHERE result_id = \(resultId) ORDER BY step
      """
    ) { try StepResponse(step: $0[0], target: $0[1], outcome: $0[2], reactionMs: $0[3]) }
  }
}
