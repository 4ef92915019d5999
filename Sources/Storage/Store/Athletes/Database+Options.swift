import WatthouseBasics
import WatthouseSQLite

/// An athlete's options in the web app. Each is a JSON text, which only the web app understands.
extension Database {
  /// Every athlete's options, by name.
  package func optionsByAthlete() throws -> [Int: [String: String]] {
    let ids: [Int] = try rows("SELECT id FROM athlete") { try $0[0] }
    return Dictionary(uniqueKeysWithValues: try ids.map { ($0, try options(athleteId: $0)) })
  }

  /// Sets these options and keeps the rest. An empty text removes one.
  package func changeOptions(_ changes: [String: String], athleteId id: Int) throws {
    var all = try options(athleteId: athleteId(id))
    for (name, text) in changes {
      guard (1...100).contains(name.utf8.count) else {
        throw StoreError.invalid("an option's name must have 1 to 100 bytes")
      }
      guard text.isEmpty || (try? JSON(parsing: text.utf8)) != nil else {
        throw StoreError.invalid("the option \"\(name)\" must be a JSON text")
      }
      all[name] = text.isEmpty ? nil : text
    }
    guard all.reduce(0, { $0 + $1.key.utf8.count + $1.value.utf8.count }) <= 64_000 else {
      throw StoreError.invalid("an athlete's options may take at most 64,000 bytes")
    }
    try setSetting("options", to: all, athleteId: id)
  }

  private func options(athleteId: Int) throws -> [String: String] {
    try setting("options", athleteId: athleteId) ?? [:]
  }
}
