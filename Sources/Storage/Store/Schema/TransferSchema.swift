extension Schema {
  /// The upload queue.
  static let transfer = """
    -- A ride has a row from when it is first sent to intervals.icu.
    CREATE TABLE upload (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      state TEXT NOT NULL, -- waiting, sent or refused.
      attempts INTEGER NOT NULL DEFAULT 1,
      problem TEXT, -- Why it was refused.
      file BLOB -- While it waits, so that each attempt sends the same bytes.
    )
    """

  /// What has been fetched from intervals.icu.
  static let transferVersion2 = """
    CREATE TABLE remote_activity (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      remote_id TEXT NOT NULL,
      state TEXT NOT NULL, -- waiting, fetched, failed, own or strava.
      start TEXT, -- As the service gives it, in UTC.
      listing TEXT, -- JSON, until it has been fetched.
      failures INTEGER NOT NULL DEFAULT 0,
      problem TEXT, -- Why it failed.
      PRIMARY KEY (athlete_id, remote_id)
    ) WITHOUT ROWID;
    CREATE INDEX remote_activity_by_state
      ON remote_activity (athlete_id, state, failures, start DESC);

    -- The coming week's planned workouts.
    CREATE TABLE scheduled_workout (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      event_id INTEGER NOT NULL,
      day INTEGER NOT NULL,
      name TEXT NOT NULL,
      sport TEXT NOT NULL,
      text TEXT,
      duration_s REAL,
      load REAL,
      workout TEXT, -- JSON.
      problem TEXT,
      UNIQUE (athlete_id, event_id)
    )
    """
}
