extension Schema {
  /// What was done on rowers, SkiErgs and BikeErgs.
  static let ergVersion2 = """
    CREATE TABLE erg_record (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      discipline TEXT NOT NULL,
      is_worked_out INTEGER NOT NULL, -- From the samples, and so derived.
      json TEXT NOT NULL
    );

    -- Derived: a record's pieces of a ranked distance or time.
    CREATE TABLE erg_piece (
      activity_id TEXT NOT NULL REFERENCES activity ON DELETE CASCADE,
      is_timed INTEGER NOT NULL,
      seconds REAL NOT NULL,
      metres REAL NOT NULL
    );
    CREATE INDEX erg_piece_by_activity ON erg_piece (activity_id)
    """
}
