import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseStore

/// Which workouts to list, and in what order.
package struct WorkoutSearch: Sendable {
  package enum Order: String, JSONChoice {
    /// Added ones, newest first, then the built-in ones.
    case newest
    case name, shortest, longest, easiest, hardest
    /// Only those that the athlete has ridden, the coach's among them, the last one first.
    case ridden
  }

  /// Words that the name, the notes or the folder must hold.
  package var text = ""
  package var isBuiltIn: Bool?
  package var isFavouritesOnly = false
  /// It includes the folders inside it.
  package var folder: String?
  package var seconds: ClosedRange<Double>?
  package var load: ClosedRange<Double>?
  package var zone: TrainingZone?
  package var order = Order.newest

  package init() {}

  var needsFigures: Bool {
    seconds != nil || load != nil || zone != nil || ![.newest, .name, .ridden].contains(order)
  }
}

/// What a search needs of ``WorkoutFigures``.
struct WorkoutKeyFigures: Sendable {
  var seconds = 0.0
  var load: Double?
  var zone: TrainingZone?
}

extension WorkoutKeyFigures {
  init(_ all: WorkoutFigures) {
    self.init(
      seconds: all.expectedSeconds, load: all.load?.load.rounded(), zone: all.zone)
  }
}

extension WorkoutLibrary {
  package struct Found: Sendable {
    package let page: [Entry]
    package let total: Int
    package let marks: Marks
    /// Of the whole library, in order, with each folder before those inside it.
    package let folders: [String]
  }

  /// What one athlete has done with the workouts.
  package struct Marks: Sendable {
    fileprivate let favouriteIds: Set<String>
    fileprivate let rideTimes: [String: Int]

    fileprivate init(athleteId: Int, in records: Records) throws {
      favouriteIds = try records.favouriteWorkoutIds(athleteId: athleteId)
      rideTimes = try records.workoutRideTimes(athleteId: athleteId)
    }

    package func isFavourite(_ entry: Entry) -> Bool { favouriteIds.contains(entry.id) }
    /// As Unix time.
    package func lastRide(of entry: Entry) -> Int? { rideTimes[entry.workout.name] }
  }

  private struct Match {
    let id: String
    let name: String
    let figures: WorkoutKeyFigures
  }

  package func marks(athleteId: Int) async throws -> Marks {
    try await store.read { try Marks(athleteId: athleteId, in: $0) }
  }

  /// One page of the workouts that match.
  package func search(_ search: WorkoutSearch, for athlete: Athlete, offset: Int, limit: Int)
    async throws -> Found
  {
    try await store.read { records in
      let marks = try Marks(athleteId: athlete.id, in: records)
      let found = try matches(of: search, for: athlete, marks: marks, in: records)
      let page = try Self.sorted(found, by: search.order, marks: marks).dropFirst(offset)
        .prefix(limit).map { try Self.entry(id: $0.id, in: records) }
      return Found(
        page: page, total: found.count, marks: marks,
        folders: Self.withOuterFolders(try records.workoutFolders()))
    }
  }

  private func matches(
    of search: WorkoutSearch, for athlete: Athlete, marks: Marks, in records: Records
  ) throws -> [Match] {
    let words = search.text.lowercased().split(whereSeparator: \.isWhitespace).map(String.init)
    var found: [Match] = []

    func consider(
      id: String, name: String, notes: String, folder: String?,
      figures: () throws -> WorkoutKeyFigures
    ) rethrows {
      let text = words.isEmpty ? "" : "\(name) \(notes) \(folder ?? "")".lowercased()
      guard words.allSatisfy({ text.contains($0) }),
        !search.isFavouritesOnly || marks.favouriteIds.contains(id),
        search.order != .ridden || marks.rideTimes[name] != nil,
        search.folder.map({ "\(folder ?? "")/".hasPrefix($0 + "/") }) ?? true
      else { return }
      let figures = search.needsFigures ? try figures() : WorkoutKeyFigures()
      guard search.seconds?.contains(figures.seconds) ?? true,
        search.load?.contains(figures.load ?? -1) ?? true,
        search.zone == nil || search.zone == figures.zone
      else { return }
      found.append(Match(id: id, name: name, figures: figures))
    }

    if search.isBuiltIn != true {
      try records.forEachWorkout { row in
        try consider(id: String(row.id), name: row.name, notes: row.notes, folder: row.folder) {
          try keyFigures(id: String(row.id), content: row.json, for: athlete, read: row.workout)
        }
      }
    }
    for entry in Self.builtIn where search.isBuiltIn != false {
      consider(id: entry.id, name: entry.workout.name, notes: entry.workout.notes, folder: nil) {
        keyFigures(id: entry.id, content: "", for: athlete) { entry.workout }
      }
    }
    if search.order == .ridden, search.isBuiltIn != false {
      for recipe in try Self.recentRecipes(of: athlete, in: records)
      where !found.contains(where: { $0.name == recipe.rung.name }) {
        let workout = recipe.workout
        consider(id: recipe.id, name: workout.name, notes: workout.notes, folder: nil) {
          WorkoutKeyFigures(WorkoutFigures(workout, for: athlete))
        }
      }
    }
    return found
  }

  /// The coach's workouts among the last 30 activities, newest first, in today's targets.
  private static func recentRecipes(of athlete: Athlete, in records: Records) throws -> [Recipe] {
    let gauge = Gauge(of: athlete, on: .today)
    return try records.records(athleteId: athlete.id, limit: 30).compactMap { record in
      guard let plan = record.plan, let rung = Rung.named(plan.name), let seconds = plan.seconds
      else { return nil }
      return Recipe(rung, minutes: seconds / 60, gauge: gauge)
    }
  }

  /// They take a pass over each second of the workout, so they are kept until it or a limit changes.
  private func keyFigures(
    id: String, content: String, for athlete: Athlete, read: () throws -> Workout
  ) rethrows -> WorkoutKeyFigures {
    var hasher = Hasher()
    hasher.combine(content)
    for sport in Discipline.sportsWithFTP { hasher.combine(athlete.ftp(for: sport)) }
    hasher.combine(athlete.heartRateModel(for: .cycling, on: .today))
    let inputs = hasher.finalize()
    if let known = knownFigures.withLock({ $0[id] }), known.inputs == inputs {
      return known.figures
    }
    let figures = WorkoutKeyFigures(WorkoutFigures(try read(), for: athlete))
    knownFigures.withLock { $0[id] = (inputs, figures) }
    return figures
  }

  private static func sorted(_ found: [Match], by order: WorkoutSearch.Order, marks: Marks)
    -> [Match]
  {
    func by<Key: Comparable>(_ key: (Match) -> Key) -> [Match] {
      found.map { (key($0), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
    }
    return switch order {
    case .newest: found
    case .name: by { sortKey($0.name) }
    case .shortest: by(\.figures.seconds)
    case .longest: by { -$0.figures.seconds }
    case .easiest: by { $0.figures.load ?? .infinity }
    case .hardest: by { -($0.figures.load ?? -.infinity) }
    case .ridden: by { -(marks.rideTimes[$0.name] ?? 0) }
    }
  }

  /// With its numbers padded, so that `Week 2` comes before `Week 10`.
  private static func sortKey(_ name: String) -> String {
    name.lowercased().replacing(/[0-9]+/) {
      String(repeating: "0", count: max(0, 8 - $0.output.count)) + $0.output
    }
  }

  private static func withOuterFolders(_ folders: [String]) -> [String] {
    let paths = folders.flatMap { folder in
      let parts = folder.split(separator: "/").map(String.init)
      return parts.indices.map { Array(parts[...$0]) }
    }
    return Set(paths).map { (key: $0.map(sortKey), path: $0.joined(separator: "/")) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.path)
  }
}
