extension Schema {
  /// Routes, cities, ghosts and scores.
  static let roads = """
    CREATE TABLE route (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      fingerprint INTEGER NOT NULL UNIQUE, -- Of the points.
      name TEXT NOT NULL,
      listing TEXT NOT NULL, -- JSON: the summary and a sketch.
      points BLOB NOT NULL
    );

    -- A ride of a route to its end.
    CREATE TABLE route_effort (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      route_id INTEGER NOT NULL REFERENCES route ON DELETE CASCADE,
      seconds REAL NOT NULL
    );
    CREATE INDEX route_effort_by_time ON route_effort (route_id, seconds);

    CREATE TABLE city (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      fingerprint INTEGER NOT NULL, -- Of the streets.
      name TEXT NOT NULL,
      unfinished_since INTEGER, -- Set while its tiles are being written.
      street_m REAL NOT NULL,
      overview TEXT NOT NULL, -- JSON.
      streets BLOB NOT NULL
    );

    CREATE TABLE city_tile (
      city_id INTEGER NOT NULL REFERENCES city ON DELETE CASCADE,
      x INTEGER NOT NULL,
      y INTEGER NOT NULL,
      features BLOB NOT NULL,
      PRIMARY KEY (city_id, x, y)
    );

    CREATE TABLE city_ride (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES activity ON DELETE CASCADE,
      city_id INTEGER NOT NULL, -- 0 for the built-in town, which has no row.
      new_edges TEXT NOT NULL,
      new_m REAL NOT NULL,
      -- The rest is set for a courier's shift that was ridden to its end.
      seed INTEGER,
      jobs INTEGER,
      on_time INTEGER,
      score INTEGER
    );
    CREATE INDEX city_ride_by_city ON city_ride (city_id, score)
    """

  /// Hills, the built-in routes and the courier's career.
  static let roadsVersion2 = """
    CREATE TABLE city_hills (
      id INTEGER PRIMARY KEY AUTOINCREMENT, -- Changes with the heights.
      city_id INTEGER NOT NULL UNIQUE REFERENCES city ON DELETE CASCADE,
      heights BLOB NOT NULL
    );

    -- A shift without a row here is from the first release's flat game.
    CREATE TABLE shift (
      activity_id TEXT NOT NULL PRIMARY KEY REFERENCES city_ride ON DELETE CASCADE,
      is_flat INTEGER NOT NULL,
      race TEXT NOT NULL, -- The same for rides of the same shift.
      medal TEXT,
      choice TEXT NOT NULL, -- JSON: what starts it.
      record TEXT NOT NULL -- JSON: its jobs and earnings.
    );

    CREATE TABLE courier_pay (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      activity_id TEXT NOT NULL UNIQUE, -- The ride may be gone.
      coins INTEGER NOT NULL, -- With the bonuses.
      bonuses TEXT NOT NULL, -- JSON.
      daily_seed INTEGER -- Set if it was the shift of the day.
    );
    INSERT INTO courier_pay
    SELECT NULL, athlete_id, activity_id, score, '[]', NULL
    FROM city_ride JOIN activity ON activity.id = activity_id
    WHERE score IS NOT NULL AND deleted_at IS NULL AND origin != 'replay' ORDER BY listed_at;

    CREATE TABLE courier_item (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      item TEXT NOT NULL,
      price INTEGER NOT NULL,
      is_worn INTEGER NOT NULL,
      PRIMARY KEY (athlete_id, item)
    );

    -- The program generates these. Their rows are for times to refer to.
    INSERT INTO route VALUES (-1, -1, '', '', x''), (-2, -2, '', '', x''), (-3, -3, '', '', x'')
    """
}
