import Training
import WatthouseBasics
import WatthouseSQLite

/// A stored workout, before its steps are read.
package struct WorkoutRow {
  package let id: Int
  package let name: String
  package let notes: String
  /// Like `Plans/Base`, for one that came in a folder or an archive.
  package let folder: String?
  /// It differs whenever the steps do.
  package let json: String

  package func workout() throws -> Workout { try JSON.decode(Workout.self, from: json.utf8) }
}

/// The workouts that people have added. `typed` is what the author typed, with its layout.
extension Database {
  /// Adds a workout, unless the very same one is there. That one takes the folder if it has none.
  package func add(_ workout: Workout, typed: String?, folder: String?) throws -> (
    id: Int, isNew: Bool
  ) {
    let json = try JSON.encode(workout)
    let same: Int? = try value(
      "SELECT id FROM workout WHERE name = \(workout.name) AND json = \(json)")
    if let same {
      try run("UPDATE workout SET folder = \(folder) WHERE id = \(same) AND folder IS NULL")
      return (same, false)
    }
    try run(
      """
      INSERT INTO workout (name, notes, text, json, folder)
      VALUES (\(workout.name), \(workout.notes), \(typed), \(json), \(folder))
      """)
    return (lastInsertedID, true)
  }

  package func workout(id: Int) throws -> (workout: Workout, typed: String?, folder: String?)? {
    try row("SELECT json, text, folder FROM workout WHERE id = \(id)") { row in
      let json: String = try row[0]
      return try (JSON.decode(Workout.self, from: json.utf8), row[1], row[2])
    }
  }

  /// Newest first.
  package func forEachWorkout(_ body: (WorkoutRow) throws -> Void) throws {
    try forEachRow("SELECT id, name, notes, folder, json FROM workout ORDER BY id DESC") {
      try body(WorkoutRow(id: $0[0], name: $0[1], notes: $0[2], folder: $0[3], json: $0[4]))
    }
  }

  package func workoutFolders() throws -> [String] {
    try rows("SELECT DISTINCT folder FROM workout WHERE folder IS NOT NULL") { try $0[0] }
  }

  /// Returns whether there was such a workout.
  package func replaceWorkout(id: Int, with workout: Workout, typed: String) throws -> Bool {
    try run(
      """
      UPDATE workout SET name = \(workout.name), notes = \(workout.notes), text = \(typed),
      json = \(try JSON.encode(workout)) WHERE id = \(id)
      """) > 0
  }

  /// Returns whether there was such a workout.
  package func deleteWorkout(id: Int) throws -> Bool {
    try run("DELETE FROM favourite_workout WHERE workout_id = \(String(id))")
    return try run("DELETE FROM workout WHERE id = \(id)") > 0
  }

  package func favouriteWorkoutIds(athleteId: Int) throws -> Set<String> {
    let query: SQL = "SELECT workout_id FROM favourite_workout WHERE athlete_id = \(athleteId)"
    return Set(try rows(query) { try $0[0] })
  }

  package func setFavourite(_ isFavourite: Bool, workoutId: String, athleteId: Int) throws {
    try run(
      isFavourite
        ? "INSERT OR IGNORE INTO favourite_workout VALUES (\(athleteId), \(workoutId))"
        : "DELETE FROM favourite_workout WHERE (athlete_id, workout_id) = (\(athleteId), \(workoutId))"
    )
  }

  /// The Unix time at which the athlete last rode each workout, by its name.
  package func workoutRideTimes(athleteId: Int) throws -> [String: Int] {
    let times: [(String, Int)] = try rows(
      """
      SELECT workout, max(listed_at) FROM activity
      WHERE athlete_id = \(athleteId) AND workout IS NOT NULL AND deleted_at IS NULL GROUP BY workout
      """
    ) { try ($0[0], $0[1]) }
    return Dictionary(times, uniquingKeysWith: max)
  }
}
