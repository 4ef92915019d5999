extension Schema {
  /// What an athlete asked of the coach. The plan's days are worked out, and not stored.
  static let coachVersion2 = """
    CREATE TABLE plan (
      athlete_id INTEGER PRIMARY KEY REFERENCES athlete ON DELETE CASCADE,
      start_day INTEGER NOT NULL,
      revised_day INTEGER NOT NULL,
      event_day INTEGER, -- NULL to get fitter.
      event_name TEXT,
      minutes TEXT NOT NULL -- JSON: free on each weekday, from Monday.
    );

    CREATE TABLE plan_day (
      athlete_id INTEGER NOT NULL REFERENCES athlete ON DELETE CASCADE,
      day INTEGER NOT NULL,
      kind TEXT NOT NULL, -- skipped, ill, away, pinned or moved.
      workout_id TEXT, -- A pinned day has this or a route.
      route_id INTEGER,
      made_on INTEGER NOT NULL,
      moved_from INTEGER, -- The day that a pinned workout was moved from.
      PRIMARY KEY (athlete_id, day)
    )
    """
}
