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

  /// Drills that are drawn afresh for each turn, rounds, and the gym's boxers.
  static let reflexVersion2 = """
    ALTER TABLE drill ADD COLUMN plan TEXT; -- JSON. NULL for a sequence.

    ALTER TABLE drill_result ADD COLUMN plan TEXT; -- JSON, fitted to the board. NULL from version 1.
    ALTER TABLE drill_result ADD COLUMN drill_key TEXT; -- NULL from version 1.
    ALTER TABLE drill_result ADD COLUMN seed INTEGER;
    ALTER TABLE drill_result ADD COLUMN false_starts INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE drill_result ADD COLUMN is_complete INTEGER NOT NULL DEFAULT 0;
    UPDATE drill_result SET is_complete =
      planned_steps = (SELECT count(*) FROM drill_response WHERE result_id = drill_result.id)
      AND EXISTS (
        SELECT 1 FROM drill_response WHERE result_id = drill_result.id AND reaction_ms IS NOT NULL);
    ALTER TABLE drill_response ADD COLUMN round INTEGER NOT NULL DEFAULT 0;

    CREATE TABLE drill_heart_rate (
      result_id INTEGER NOT NULL REFERENCES drill_result ON DELETE CASCADE,
      round INTEGER NOT NULL,
      average_bpm REAL NOT NULL,
      PRIMARY KEY (result_id, round)
    ) WITHOUT ROWID;

    CREATE TABLE boxer (
      athlete_id INTEGER PRIMARY KEY REFERENCES athlete ON DELETE CASCADE,
      stance TEXT,
      group_name TEXT,
      notes TEXT
    );
    INSERT INTO boxer (athlete_id) SELECT DISTINCT athlete_id FROM drill_result
    """
}
