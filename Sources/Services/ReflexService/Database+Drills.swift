import WatthouseBasics
import WatthouseReflex
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore

/// A drill with a name, as requests bring it and the library keeps it.
struct NamedDrill: Sendable {
  private struct Body: Decodable {
    let name: String?
    let steps: [Drill.Step]
  }

  static let fields: [Field] = [
    .string("name", "Up to 100 characters"),
    .array("steps", "1 to 250, each with a `target` from 0 and an `interval_ms`").required,
  ]

  let name: String
  let drill: Drill

  var steps: JSON {
    .array(drill.steps.map { ["target": $0.target, "interval_ms": $0.intervalMs] })
  }

  var json: JSON { ["name": name, "steps": steps] }
}

extension NamedDrill {
  init(in request: Request) throws {
    let body: Body = try request.decode()
    self = try APIError.blamingRequest {
      let name = try body.name?.trimmed(as: "the name", limit: 100)
      return NamedDrill(name: name ?? "Drill", drill: try Drill(steps: body.steps))
    }
  }
}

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
  func drills() throws -> [JSON] {
    try rows("SELECT id, name, steps FROM drill ORDER BY name COLLATE NOCASE, id") { row in
      let (id, name, steps): (Int, String, String) = try (row[0], row[1], row[2])
      return ["id": id, "name": name, "steps": try JSON(parsing: steps.utf8)]
    }
  }

  /// Adds a drill, or with an id replaces that one. Returns it with its id.
  func save(_ drill: NamedDrill, id: Int?) throws -> JSON {
    let (name, steps) = (drill.name, drill.steps.text)
    let changed = try run(
      id == nil
        ? "INSERT INTO drill (name, steps) VALUES (\(name), \(steps))"
        : "UPDATE drill SET name = \(name), steps = \(steps) WHERE id = \(id)")
    guard changed == 1 else { throw APIError.notFound("there is no such drill") }
    return JSON([("id", id ?? lastInsertedID)]).merging(drill.json)
  }

  func add(_ result: DrillResult) throws {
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
  func results(of athleteId: Int, origin: DrillResult.Origin?, limit: Int = .max) throws
    -> [DrillResult]
  {
    let newestFirst = try rows(
      """
      SELECT id, origin, started_at, name, planned_steps FROM drill_result
      WHERE athlete_id = \(athleteId) AND origin = ifnull(\(origin), origin)
      ORDER BY started_at DESC, id DESC LIMIT \(limit)
      """
    ) { row in
      try DrillResult(
        id: row[0], athleteId: athleteId, origin: row[1], startedAt: row[2], name: row[3],
        plannedSteps: row[4], responses: responses(of: row[0]))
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
