import WatthouseBasics
import WatthouseSQLite

/// An athlete who is on the coach's list.
package struct Boxer: Sendable {
  package enum Stance: String, JSONChoice, SQLConvertible {
    case orthodox, southpaw
    case switchHitter = "switch"
  }

  package let athlete: Athlete
  package var stance: Stance?
  package var group: String?
  package var notes: String?
}

extension Database {
  /// By name.
  package func boxers() throws -> [Boxer] {
    try boxers(where: "1").sorted { $0.athlete.name.lowercased() < $1.athlete.name.lowercased() }
  }

  package func boxer(athleteId: Int) throws -> Boxer? {
    try boxers(where: "athlete_id = \(athleteId)").first
  }

  /// Puts an athlete on the list, if they are not on it.
  @discardableResult
  package func addBoxer(athleteId: Int) throws -> Boxer {
    let id = try athlete(id: athleteId).id
    try run("INSERT OR IGNORE INTO boxer (athlete_id) VALUES (\(id))")
    return try boxers(where: "athlete_id = \(id)")[0]
  }

  /// A group's name takes the letter case that the group has already.
  package func save(_ boxer: Boxer) throws {
    let group = try boxer.group?.trimmed(as: "the group's name", limit: 100)
    let notes = try boxer.notes?.trimmed(as: "the note", limit: 20_000)
    let known: [String] = try rows(
      """
      SELECT DISTINCT group_name FROM boxer
      WHERE group_name IS NOT NULL AND athlete_id != \(boxer.athlete.id)
      """
    ) { try $0[0] }
    let spelt = known.first { $0.lowercased() == group?.lowercased() } ?? group
    try run("REPLACE INTO boxer VALUES (\(boxer.athlete.id), \(boxer.stance), \(spelt), \(notes))")
  }

  /// Takes an athlete off the list. Their results stay.
  package func removeBoxer(athleteId: Int) throws {
    guard try run("DELETE FROM boxer WHERE athlete_id = \(athleteId)") > 0 else {
      throw StoreError.notFound("there is no such boxer")
    }
  }

  private func boxers(where condition: SQL) throws -> [Boxer] {
    try rows("SELECT athlete_id, stance, group_name, notes FROM boxer WHERE \(condition)") {
      try Boxer(athlete: athlete(id: $0[0] as Int), stance: $0[1], group: $0[2], notes: $0[3])
    }
  }
}
