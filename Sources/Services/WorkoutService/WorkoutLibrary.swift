import Training
import WatthouseStore
import WatthouseTrainingFiles

/// The workouts that come with the program, and those that people have added.
package struct WorkoutLibrary: Sendable {
  package struct Entry: Sendable {
    /// A number for a stored workout, and a name such as `ramp-test` for a built-in one.
    package let id: String
    package let workout: Workout
    /// What its author typed, with the headings and the layout.
    let typed: String?

    package var isBuiltIn: Bool { Int(id) == nil }
    package var text: String { typed ?? WorkoutText.write(workout, withName: false) }
  }

  private let store: Store

  package init(_ store: Store) { self.store = store }

  /// Adds a workout, unless the library has the very same one.
  package func add(_ workout: Workout) async throws -> (id: String, isNew: Bool) {
    try await add(workout, typed: nil)
  }

  package func workout(id: String) async throws -> Workout { try await entry(id: id).workout }

  package func add(_ workout: Workout, typed: String?) async throws -> (id: String, isNew: Bool) {
    let (id, isNew) = try await store.write { try $0.add(workout, typed: typed) }
    return (String(id), isNew)
  }

  package func entry(id: String) async throws -> Entry {
    if let builtIn = Self.builtIn.first(where: { $0.id == id }) { return builtIn }
    guard let number = Int(id), let entry = try await store.read({ try Self.entry(number, in: $0) })
    else { throw Self.missing }
    return entry
  }

  package func replace(id: String, with workout: Workout, typed: String) async throws {
    try await change(id: id) { try $0.replaceWorkout(id: $1, with: workout, typed: typed) }
  }

  package func remove(id: String) async throws {
    try await change(id: id) { try $0.deleteWorkout(id: $1) }
  }

  /// The workouts with every word of a search in their name or notes: added ones, newest first,
  /// and then the built-in ones. Only those of the page are read whole.
  package func search(_ search: String, isBuiltIn: Bool?, offset: Int, limit: Int) async throws -> (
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
      let ids = isBuiltIn == true ? [] : try database.workoutIds(where: matches)
      let own = try ids.dropFirst(offset).prefix(limit).compactMap {
        try Self.entry($0, in: database)
      }
      let rest = builtIn.dropFirst(max(0, offset - ids.count)).prefix(limit - own.count)
      return (own + rest, ids.count + builtIn.count)
    }
  }

  private static let missing = StoreError.notFound("there is no such workout")

  private static func entry(_ id: Int, in records: Records) throws -> Entry? {
    try records.workout(id: id).map { Entry(id: String(id), workout: $0, typed: $1) }
  }

  private func change(id: String, _ edit: @escaping @Sendable (Records, Int) throws -> Bool)
    async throws
  {
    guard !Self.builtIn.contains(where: { $0.id == id }) else {
      throw StoreError.conflict("a built-in workout cannot be changed: save a copy")
    }
    guard let number = Int(id), try await store.write({ try edit($0, number) }) else {
      throw Self.missing
    }
  }
}
