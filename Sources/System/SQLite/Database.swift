import WatthouseCSQLite

/// A connection to an SQLite database. Its calls block, and one thread uses it at a time.
package final class Database {
  package enum Access: Sendable {
    /// Creates the file if it is missing.
    case readWrite
    case readOnly
    /// Reads without locks or side files, which is right only while nothing can write.
    case immutable
  }

  private static let mostCachedStatements = 48

  private let handle: OpaquePointer
  /// Prepared statements that are not running, by their text.
  private var statements: [String: OpaquePointer] = [:]

  /// `busyTimeout` is how long a call waits for another connection's lock. A `nil` path gives a
  /// database in memory.
  package init(path: String?, access: Access = .readWrite, busyTimeout: Duration = .zero) throws {
    let escaped = (path ?? ":memory:").utf8.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }
    let address = "file:" + escaped.joined() + (access == .immutable ? "?immutable=1" : "")
    let mode =
      access == .readWrite ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY
    var opened: OpaquePointer?
    let code = sqlite3_open_v2(address, &opened, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil)
    guard code == SQLITE_OK, let opened else {
      sqlite3_close_v2(opened)
      throw SQLiteError(code: code, message: String(cString: sqlite3_errstr(code)))
    }
    handle = opened
    // SQLite's own handler backs off to 100 ms, and so can miss every gap in a run of writes.
    sqlite3_busy_handler(
      handle,
      { limit, attempts in
        guard attempts < Int(bitPattern: limit) else { return 0 }
        sqlite3_sleep(2)
        return 1
      }, UnsafeMutableRawPointer(bitPattern: Int(busyTimeout / .milliseconds(2))))
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close_v2(handle)
  }

  /// The row id that the latest INSERT gave.
  package var lastInsertedID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Runs statements that take no values.
  package func execute(_ script: String) throws {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  /// Runs one statement, and returns the number of rows that it changed.
  @discardableResult
  package func run(_ sql: SQL) throws -> Int {
    try forEachRow(sql) { _ in }
    return Int(sqlite3_changes(handle))
  }

  package func rows<Value>(_ sql: SQL, _ make: (Row) throws -> Value) throws -> [Value] {
    var values: [Value] = []
    try forEachRow(sql) { values.append(try make($0)) }
    return values
  }

  /// For a query that gives at most one row.
  package func row<Value>(_ sql: SQL, _ make: (Row) throws -> Value) throws -> Value? {
    try rows(sql, make).first
  }

  /// The first column of the first row, or `nil` if it is NULL or there is no row.
  package func value<Value: SQLConvertible>(_ sql: SQL, as type: Value.Type = Value.self) throws
    -> Value?
  {
    try rows(sql) { try $0[0] as Value? }.first ?? nil
  }

  package func forEachRow(_ sql: SQL, _ body: (Row) throws -> Void) throws {
    var prepared = statements.removeValue(forKey: sql.text)
    if prepared == nil { try check(sqlite3_prepare_v2(handle, sql.text, -1, &prepared, nil)) }
    guard let statement = prepared else { return }
    defer { keep(statement, for: sql.text) }
    for (index, value) in zip(Int32(1)..., sql.values) {
      try check(bind(value, to: statement, at: index))
    }
    while true {
      let code = sqlite3_step(statement)
      guard code == SQLITE_ROW else { return try check(code) }
      try body(Row(statement: statement))
    }
  }

  /// Runs `body` on one state of the database. All its changes are kept, or none if it throws.
  package func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let value = try body()
      try run("COMMIT")
      return value
    } catch {
      if sqlite3_get_autocommit(handle) == 0 { _ = try? run("ROLLBACK") }
      throw error
    }
  }

  /// Replaces all that this database holds, in one transaction.
  package func replaceContents(with source: Database) throws {
    guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
      return try check(sqlite3_errcode(handle))
    }
    let code = sqlite3_backup_step(backup, -1)
    sqlite3_backup_finish(backup)
    guard code == SQLITE_DONE else {
      throw SQLiteError(code: code, message: String(cString: sqlite3_errstr(code)))
    }
  }

  /// Reads every page, and throws if one is damaged.
  package func checkIntegrity() throws {
    let verdict = try value("PRAGMA quick_check(1)", as: String.self)
    guard verdict == "ok" else { throw SQLiteError(code: SQLITE_CORRUPT, message: verdict ?? "") }
  }

  /// Stops the write-ahead log from being folded into the file when the connection closes.
  package func keepLogOnClose() { sqlite_keep_log_on_close(handle) }

  private func keep(_ statement: OpaquePointer, for text: String) {
    sqlite3_reset(statement)
    sqlite3_clear_bindings(statement)
    if statements.count >= Self.mostCachedStatements {
      sqlite3_finalize(statements.popFirst()?.value)
    }
    sqlite3_finalize(statements.updateValue(statement, forKey: text))
  }

  private func bind(_ value: SQLValue, to statement: OpaquePointer, at index: Int32) -> Int32 {
    switch value {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): sqlite3_bind_int64(statement, index, number)
    case .real(let number): sqlite3_bind_double(statement, index, number)
    case .text(let text):
      sqlite3_bind_text64(
        statement, index, text, UInt64(text.utf8.count), sqlite_transient(), UInt8(SQLITE_UTF8))
    case .blob([]): sqlite3_bind_zeroblob(statement, index, 0)
    case .blob(let bytes):
      sqlite3_bind_blob64(statement, index, bytes, UInt64(bytes.count), sqlite_transient())
    }
  }

  private func check(_ code: Int32) throws {
    if code == SQLITE_OK || code == SQLITE_DONE { return }
    throw SQLiteError(code: code, message: String(cString: sqlite3_errmsg(handle)))
  }
}
