import RideStore
import WorkoutFormats

/// The workouts that come with the program, and those that people have added.
package struct WorkoutLibrary: Sendable {
  struct Entry: Sendable {
    /// A number for a stored workout, and a name such as `ramp-test` for a built-in one.
    let id: String
    let workout: Workout
    /// What its author typed, with the headings and the layout.
    let typed: String?

    var isBuiltIn: Bool { Int(id) == nil }
    var text: String { typed ?? WorkoutText.write(workout, withName: false) }
  }

  private let store: Store

  package init(_ store: Store) { self.store = store }

  /// Adds a workout, unless the library has the very same one.
  package func add(_ workout: Workout) async throws -> (id: String, isNew: Bool) {
    try await add(workout, typed: nil)
  }

  package func workout(id: String) async throws -> Workout { try await entry(id: id).workout }

  func add(_ workout: Workout, typed: String?) async throws -> (id: String, isNew: Bool) {
    let json = try JSON.encode(workout)
    return try await store.write { database in
      let twin: Int? = try database.value(
        "SELECT id FROM workout WHERE name = \(workout.name) AND json = \(json)")
      if let twin { return (String(twin), false) }
      try database.run(
        """
        INSERT INTO workout (name, notes, text, json)
        VALUES (\(workout.name), \(workout.notes), \(typed), \(json))
        """)
      return (String(database.lastInsertedID), true)
    }
  }

  func entry(id: String) async throws -> Entry {
    if let builtIn = Self.builtIn.first(where: { $0.id == id }) { return builtIn }
    guard let number = Int(id), let entry = try await store.read({ try Self.entry(number, in: $0) })
    else { throw Self.missing }
    return entry
  }

  func replace(id: String, with workout: Workout, typed: String) async throws {
    let json = try JSON.encode(workout)
    try await change(id: id) {
      """
      UPDATE workout SET name = \(workout.name), notes = \(workout.notes), text = \(typed),
      json = \(json) WHERE id = \($0)
      """
    }
  }

  func remove(id: String) async throws {
    try await change(id: id) { "DELETE FROM workout WHERE id = \($0)" }
  }

  /// The workouts with every word of a search in their name or notes: added ones, newest first,
  /// and then the built-in ones. Only those of the page are read whole.
  func search(_ search: String, isBuiltIn: Bool?, offset: Int, limit: Int) async throws -> (
    page: [Entry], total: Int
  ) {
    let words = search.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
    @Sendable func matches(_ name: String, _ notes: String) -> Bool {
      let text = words.isEmpty ? "" : (name + " " + notes).lowercased()
      return words.allSatisfy { text.contains($0) }
    }
    let builtIn = Self.builtIn.filter {
      isBuiltIn != false && matches($0.workout.name, $0.workout.notes)
    }
    return try await store.read { database in
      var ids: [Int] = []
      if isBuiltIn != true {
        try database.forEachRow("SELECT id, name, notes FROM workout ORDER BY id DESC") {
          if try matches($0[1], $0[2]) { ids.append(try $0[0]) }
        }
      }
      let own = try ids.dropFirst(offset).prefix(limit).compactMap {
        try Self.entry($0, in: database)
      }
      let rest = builtIn.dropFirst(max(0, offset - ids.count)).prefix(limit - own.count)
      return (own + rest, ids.count + builtIn.count)
    }
  }

  private static let missing = StoreError.notFound("there is no such workout")

  private static func entry(_ id: Int, in database: Database) throws -> Entry? {
    try database.row("SELECT json, text FROM workout WHERE id = \(id)") { row in
      let json: String = try row[0]
      return try Entry(
        id: String(id), workout: JSON.decode(Workout.self, from: json.utf8), typed: row[1])
    }
  }

  private func change(id: String, _ statement: @escaping @Sendable (Int) -> SQL) async throws {
    guard !Self.builtIn.contains(where: { $0.id == id }) else {
      throw StoreError.conflict("a built-in workout cannot be changed: save a copy")
    }
    guard let number = Int(id), try await store.write({ try $0.run(statement(number)) }) > 0 else {
      throw Self.missing
    }
  }
}
