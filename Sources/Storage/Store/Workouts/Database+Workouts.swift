import Training
import WatthouseBasics
import WatthouseSQLite

/// The workouts that people have added. `typed` is what the author typed, with its layout.
extension Database {
  /// Adds a workout, unless the very same one is there.
  package func add(_ workout: Workout, typed: String?) throws -> (id: Int, isNew: Bool) {
    let json = try JSON.encode(workout)
    let same: Int? = try value(
      "SELECT id FROM workout WHERE name = \(workout.name) AND json = \(json)")
    if let same { return (same, false) }
    try run(
      """
      INSERT INTO workout (name, notes, text, json)
      VALUES (\(workout.name), \(workout.notes), \(typed), \(json))
      """)
    return (lastInsertedID, true)
  }

  package func workout(id: Int) throws -> (workout: Workout, typed: String?)? {
    try row("SELECT json, text FROM workout WHERE id = \(id)") { row in
      let json: String = try row[0]
      return try (JSON.decode(Workout.self, from: json.utf8), row[1])
    }
  }

  /// The ids of the workouts whose name and notes match, newest first.
  package func workoutIds(where matches: (_ name: String, _ notes: String) -> Bool) throws -> [Int] {
    var ids: [Int] = []
    try forEachRow("SELECT id, name, notes FROM workout ORDER BY id DESC") {
      if try matches($0[1], $0[2]) { ids.append(try $0[0]) }
    }
    return ids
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
    try run("DELETE FROM workout WHERE id = \(id)") > 0
  }
}
