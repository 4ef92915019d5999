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

  /// Folders and favourites.
  static let workoutsVersion2 = """
    ALTER TABLE workout ADD COLUMN folder TEXT;

    CREATE TABLE favourite_workout (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      workout_id TEXT NOT NULL, -- A stored workout's number, or a built-in one's name.
      PRIMARY KEY (athlete_id, workout_id)
    ) WITHOUT ROWID
    """
}
