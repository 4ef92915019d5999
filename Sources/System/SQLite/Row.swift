import WatthouseCSQLite

/// The current row of a query. It is valid only inside the closure that it is given to.
///
///     try database.rows("SELECT id, name FROM athlete") { (try $0[0] as Int, try $0[1] as String) }
package struct Row {
  let statement: OpaquePointer

  /// Every column.
  package var values: [SQLValue] { (0..<sqlite3_column_count(statement)).map(value) }

  /// A column, from 0. Ask for an optional where it can be NULL.
  package subscript<Value: SQLConvertible>(column: Int) -> Value {
    get throws {
      guard let value = Value(sqlValue: value(at: Int32(column))) else {
        let name = sqlite3_column_name(statement, Int32(column)).map { String(cString: $0) }
        throw SQLiteError(
          code: SQLITE_MISMATCH, message: "column \(name ?? "\(column)") holds no \(Value.self)")
      }
      return value
    }
  }

  private func value(at column: Int32) -> SQLValue {
    switch sqlite3_column_type(statement, column) {
    case SQLITE_INTEGER: .integer(sqlite3_column_int64(statement, column))
    case SQLITE_FLOAT: .real(sqlite3_column_double(statement, column))
    case SQLITE_TEXT: .text(String(decoding: bytes(at: column), as: UTF8.self))
    case SQLITE_BLOB: .blob(Array(bytes(at: column)))
    default: .null
    }
  }

  private func bytes(at column: Int32) -> UnsafeRawBufferPointer {
    let start = sqlite3_column_blob(statement, column)
    let count = start == nil ? 0 : Int(sqlite3_column_bytes(statement, column))
    return UnsafeRawBufferPointer(start: start, count: count)
  }
}
