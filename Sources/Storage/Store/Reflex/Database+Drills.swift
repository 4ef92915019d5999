import WatthouseBasics
import WatthouseReflex
import WatthouseSQLite

extension Database {
  package func drills() throws -> [SavedDrill] {
    try rows("SELECT id, name, steps, plan FROM drill ORDER BY name COLLATE NOCASE, id") { row in
      let steps = try JSON.decode([Drill.Step].self, from: (row[2] as String).utf8)
      let plan = try DrillPlan(stored: row[3]) ?? DrillPlan(Drill(steps: steps))
      return try SavedDrill(id: row[0], name: row[1], plan: plan)
    }
  }

  /// Adds a drill, or with an id replaces that one.
  package func save(_ plan: DrillPlan, named name: String, id: Int?) throws -> SavedDrill {
    let steps = (plan.sequence?.steps ?? []).json.text
    let rules = plan.sequence == nil ? plan.json.text : nil
    let changed = try run(
      id == nil
        ? "INSERT INTO drill (name, steps, plan) VALUES (\(name), \(steps), \(rules))"
        : "UPDATE drill SET name = \(name), steps = \(steps), plan = \(rules) WHERE id = \(id)")
    guard changed == 1 else { throw StoreError.notFound("there is no such drill") }
    return SavedDrill(id: id ?? lastInsertedID, name: name, plan: plan)
  }

  package func deleteDrill(id: Int) throws {
    guard try run("DELETE FROM drill WHERE id = \(id)") > 0 else {
      throw StoreError.notFound("there is no such drill")
    }
  }
}

extension DrillPlan {
  init?(stored text: String?) throws {
    guard let text else { return nil }
    self = try JSON.decode(DrillPlan.self, from: text.utf8)
  }
}
