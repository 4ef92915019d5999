extension Schema {
  /// Athletes, settings and activities. Times are Unix seconds, and days count from 1970-01-01.
  static let history = """
    CREATE TABLE athlete (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      birth_day INTEGER,
      sex TEXT,
      height_m REAL,
      units TEXT NOT NULL DEFAULT 'metric'
    );
    INSERT INTO athlete (name) VALUES ('Rider');

    CREATE TABLE measurement (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      day INTEGER NOT NULL,
      kind TEXT NOT NULL,
      sport TEXT NOT NULL, -- Empty for mass.
      value REAL NOT NULL,
      PRIMARY KEY (athlete_id, kind, sport, day)
    ) WITHOUT ROWID;

    CREATE TABLE setting (
      athlete_id INTEGER NOT NULL, -- 0 for a setting of the whole service.
      key TEXT NOT NULL,
      json TEXT NOT NULL,
      PRIMARY KEY (athlete_id, key)
    );

    CREATE TABLE activity (
      id TEXT NOT NULL PRIMARY KEY,
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      origin TEXT NOT NULL, -- real, imported, demo or replay.
      state TEXT NOT NULL, -- riding, interrupted or finished.
      name TEXT,
      sport TEXT NOT NULL,
      setting TEXT NOT NULL,
      devices TEXT NOT NULL, -- JSON.
      is_power_estimated INTEGER NOT NULL,
      ftp_w REAL, -- Only where it was not the athlete's FTP of that day.
      notes TEXT,
      perceived_effort INTEGER,
      second_zero INTEGER, -- NULL if the device did not know the date.
      listed_at INTEGER NOT NULL, -- The first sample's time, or else when it was added.
      finished_at INTEGER,
      deleted_at INTEGER,
      -- The rest is derived from the samples when a ride stops.
      duration_s INTEGER NOT NULL DEFAULT 0,
      moving_s INTEGER NOT NULL DEFAULT 0,
      powered_s INTEGER NOT NULL DEFAULT 0,
      distance_m REAL,
      average_power_w REAL,
      max_power_w REAL,
      weighted_power_w REAL,
      work_kj REAL,
      average_heart_rate_bpm REAL,
      max_heart_rate_bpm REAL,
      average_cadence_rpm REAL,
      rmssd_ms REAL
    );
    CREATE INDEX activity_by_athlete ON activity (athlete_id, listed_at);
    CREATE INDEX activity_by_time ON activity (listed_at);
    CREATE INDEX activity_riding ON activity (id) WHERE state = 'riding';
    CREATE INDEX activity_deleted ON activity (deleted_at) WHERE deleted_at IS NOT NULL;

    -- A ride adds a row a second. When it finishes they become one.
    CREATE TABLE sample_run (
      activity_id TEXT NOT NULL REFERENCES activity ON DELETE CASCADE,
      first_second INTEGER NOT NULL,
      samples BLOB NOT NULL,
      PRIMARY KEY (activity_id, first_second)
    );

    -- What a ride needs to resume. The checkpoint is apart so that each second writes little.
    CREATE TABLE ride_header (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      json TEXT NOT NULL
    );
    CREATE TABLE ride_checkpoint (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      second INTEGER NOT NULL,
      checkpoint TEXT NOT NULL
    );

    CREATE TABLE original_file (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      name TEXT NOT NULL,
      bytes BLOB NOT NULL
    );

    -- Only activities that count have rows here.
    CREATE TABLE best_effort (
      activity_id TEXT NOT NULL REFERENCES activity ON DELETE CASCADE,
      seconds INTEGER NOT NULL,
      athlete_id INTEGER NOT NULL,
      sport TEXT NOT NULL,
      watts REAL NOT NULL,
      start INTEGER NOT NULL,
      PRIMARY KEY (activity_id, seconds)
    ) WITHOUT ROWID;
    CREATE INDEX best_effort_by_power ON best_effort (athlete_id, sport, seconds, watts DESC, start)
    """

  /// Load without power, double recordings, plans, tests, and what each athlete trains.
  static let historyVersion2 = """
    ALTER TABLE athlete ADD COLUMN areas TEXT; -- With commas between. NULL until they choose.

    ALTER TABLE activity ADD COLUMN totals TEXT; -- JSON: what its file states, or was typed.
    ALTER TABLE activity ADD COLUMN stated_ftp_w REAL;
    ALTER TABLE activity ADD COLUMN warnings TEXT; -- JSON.
    ALTER TABLE activity ADD COLUMN workout TEXT; -- Its name when it was ridden.
    ALTER TABLE activity ADD COLUMN planned_s INTEGER;
    ALTER TABLE activity ADD COLUMN planned_load REAL;
    ALTER TABLE activity ADD COLUMN planned_work_kj REAL;
    ALTER TABLE activity ADD COLUMN lap_rounds TEXT; -- JSON: a round timer's round for each lap.
    ALTER TABLE activity ADD COLUMN test_kind TEXT; -- ramp or twenty_minutes.
    ALTER TABLE activity ADD COLUMN test_ftp_w REAL;
    ALTER TABLE activity ADD COLUMN is_test_accepted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE activity ADD COLUMN is_chosen INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE activity ADD COLUMN is_separate INTEGER NOT NULL DEFAULT 0;
    -- These are derived.
    ALTER TABLE activity ADD COLUMN duplicate_of TEXT; -- The recording that stands in its place.
    ALTER TABLE activity ADD COLUMN is_totals_only INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE activity ADD COLUMN ascent_m REAL;
    ALTER TABLE activity ADD COLUMN stated_kcal REAL;
    ALTER TABLE activity ADD COLUMN heart_rates BLOB; -- A histogram.

    -- Version 1 kept no workout, but named a ride after it.
    UPDATE activity SET workout = name
    WHERE origin != 'imported' AND setting = 'indoor' AND name NOT IN ('Free ride', 'Free row');

    CREATE INDEX activity_by_sport ON activity (athlete_id, sport, listed_at);
    CREATE INDEX activity_by_workout ON activity (athlete_id, workout, listed_at)
      WHERE workout IS NOT NULL;
    CREATE INDEX activity_by_standing ON activity (duplicate_of) WHERE duplicate_of IS NOT NULL;

    -- Apart, so that totals and searches read short rows.
    CREATE TABLE effort_profile (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      bytes BLOB NOT NULL
    );

    -- Activities whose figures are from an older version. The highest rowid goes first.
    CREATE TABLE reread (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE
    )
    """

  static let morningReadingsVersion2 = """
    CREATE TABLE morning_reading (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      is_demo INTEGER NOT NULL,
      day INTEGER NOT NULL,
      resting_bpm REAL NOT NULL,
      rmssd_ms REAL,
      is_doubtful INTEGER NOT NULL,
      ride_id TEXT,
      PRIMARY KEY (athlete_id, is_demo, day)
    ) WITHOUT ROWID
    """

  /// The last part of a step after which files read differently, or give new figures.
  static let markAllForRereading =
    "INSERT OR IGNORE INTO reread SELECT id FROM activity ORDER BY listed_at"
}
