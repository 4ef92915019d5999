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

  static let transferVersion2 = ""
}
