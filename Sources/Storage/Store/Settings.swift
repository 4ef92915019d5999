import WatthouseBasics
import WatthouseSQLite

extension Database {
  /// A setting of an athlete, or with no athlete, of the whole service.
  package func setting<Value: Decodable>(
    _ key: String, as type: Value.Type = Value.self, athleteId: Int? = nil
  ) throws -> Value? {
    let text: String? = try value(
      "SELECT json FROM setting WHERE athlete_id = \(athleteId ?? 0) AND key = \(key)")
    return try text.map { try JSON.decode(type, from: $0.utf8) }
  }

  package func setSetting(_ key: String, to value: some Encodable, athleteId: Int? = nil) throws {
    try run("REPLACE INTO setting VALUES (\(athleteId ?? 0), \(key), \(try JSON.encode(value)))")
  }

  package func removeSetting(_ key: String, athleteId: Int? = nil) throws {
    try run("DELETE FROM setting WHERE athlete_id = \(athleteId ?? 0) AND key = \(key)")
  }
}
