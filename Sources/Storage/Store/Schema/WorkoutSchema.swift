extension Schema {
  /// The workout library, which the whole household shares.
  static let workouts = """
    CREATE TABLE workout (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      notes TEXT NOT NULL,
      text TEXT, -- As it was typed in the editor; NULL for one that came from a file.
      json TEXT NOT NULL
    );
    CREATE INDEX workout_by_name ON workout (name)
    """
}
