import Training
import WatthouseBasics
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
    package var folder: String?

    package var isBuiltIn: Bool { Int(id) == nil }
    package var text: String { typed ?? WorkoutText.write(workout, withName: false) }
  }

  package static let mostToRemove = 10_000

  let store: Store
  /// By id, with a hash of what they were worked out from.
  let knownFigures = Locked<[String: (inputs: Int, figures: WorkoutKeyFigures)]>([:])

  package init(_ store: Store) { self.store = store }

  /// Adds a workout, unless the library has the very same one.
  package func add(_ workout: Workout, typed: String? = nil, folder: String? = nil) async throws
    -> (id: String, isNew: Bool)
  {
    let (id, isNew) = try await store.write { try $0.add(workout, typed: typed, folder: folder) }
    return (String(id), isNew)
  }

  package func workout(id: String) async throws -> Workout { try await entry(id: id).workout }

  package func entry(id: String) async throws -> Entry {
    if let provided = Self.provided(id: id) { return provided }
    return try await store.read { try Self.entry(id: id, in: $0) }
  }

  package func replace(id: String, with workout: Workout, typed: String) async throws {
    try await change(ids: [id]) { try $0.replaceWorkout(id: $1, with: workout, typed: typed) }
  }

  /// Removes all of them or, if one cannot be removed, none.
  package func remove(ids: Set<String>) async throws {
    guard ids.count <= Self.mostToRemove else {
      throw Refusal.invalid("at most \(Self.mostToRemove) workouts can be deleted at once")
    }
    try await change(ids: ids) { try $0.deleteWorkout(id: $1) }
  }

  package func setFavourite(_ isFavourite: Bool, id: String, athleteId: Int) async throws {
    try await store.write {
      let entry = try Self.entry(id: id, in: $0)
      try $0.setFavourite(isFavourite, workoutId: entry.id, athleteId: athleteId)
    }
  }

  private static let missing = StoreError.notFound("there is no such workout")

  static func entry(id: String, in records: Records) throws -> Entry {
    if let provided = provided(id: id) { return provided }
    guard let number = Int(id), let (workout, typed, folder) = try records.workout(id: number)
    else {
      throw missing
    }
    return Entry(id: String(number), workout: workout, typed: typed, folder: folder)
  }

  private func change(ids: Set<String>, _ edit: @escaping @Sendable (Records, Int) throws -> Bool)
    async throws
  {
    guard !Self.builtIn.contains(where: { ids.contains($0.id) }) else {
      throw StoreError.conflict("a built-in workout cannot be changed: save a copy")
    }
    try await store.write { records in
      for id in ids {
        guard let number = Int(id), try edit(records, number) else { throw Self.missing }
      }
    }
  }
}
