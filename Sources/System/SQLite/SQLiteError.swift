import WatthouseCSQLite

/// A failure that SQLite reports.
package struct SQLiteError: Error, CustomStringConvertible {
  package enum Cause: Sendable {
    case full, readOnly, damaged, busy, inputOutput
    /// A fault of the statement, such as a broken constraint.
    case statement
  }

  let code: Int32
  let message: String

  package var description: String { message }

  package var cause: Cause {
    switch code & 0xFF {
    case SQLITE_FULL: .full
    case SQLITE_READONLY, SQLITE_PERM: .readOnly
    case SQLITE_CORRUPT, SQLITE_NOTADB: .damaged
    case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL: .busy
    case SQLITE_IOERR, SQLITE_CANTOPEN: .inputOutput
    default: .statement
    }
  }
}
