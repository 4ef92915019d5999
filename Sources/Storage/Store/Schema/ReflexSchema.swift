extension Schema {
  /// Drills, which the whole gym shares, and each athlete's results. Targets and steps count from 0.
  static let reflex = """
    CREATE TABLE drill (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      steps TEXT NOT NULL -- JSON.
    );

    CREATE TABLE drill_result (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      origin TEXT NOT NULL, -- real, screen or demo.
      started_at INTEGER NOT NULL,
      name TEXT NOT NULL,
      planned_steps INTEGER NOT NULL -- More than it has if it was cut short.
    );
    CREATE INDEX drill_result_by_athlete ON drill_result (athlete_id, origin, started_at);

    CREATE TABLE drill_response (
      result_id INTEGER NOT NULL REFERENCES drill_result ON DELETE CASCADE,
      step INTEGER NOT NULL,
      target INTEGER NOT NULL,
      outcome INTEGER NOT NULL, -- As on the wire: 0 hit, 1 miss, 2 wrong, 3 early.
      reaction_ms INTEGER,
      PRIMARY KEY (result_id, step)
    ) WITHOUT ROWID
    """
}
