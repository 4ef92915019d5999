import WatthouseBasics

/// Why the store cannot do something, with the cure.
package enum StoreError: Error, Hashable, CustomStringConvertible {
  case notFound(String)
  case invalid(String)
  /// The request is sound, but not in the present state.
  case conflict(String)
  case newerVersion(Int)
  case full(folder: String)
  case readOnly(folder: String)
  case damaged(folder: String)
  case busy(folder: String)
  case failing(folder: String, reason: String)

  package var description: String {
    switch self {
    case .notFound(let text), .invalid(let text), .conflict(let text): text
    case .newerVersion(let version):
      "the database is from a newer Watthouse (format \(version); this one reads up to "
        + "\(Schema.migrations.count)) and was left untouched: upgrade Watthouse"
    case .full(let folder): "the disk that holds \(folder) is full: free some space"
    case .readOnly(let folder):
      "the data folder \(folder) cannot be written to: mend its permissions, or name another "
        + "with --data"
    case .damaged(let folder):
      "the database in \(folder) is damaged: run \"watthouse repair\" to keep what can be read, "
        + "or \"watthouse restore FILE\" with a backup"
    case .busy(let folder): "another program is holding the database in \(folder): let it finish"
    case .failing(let folder, let reason):
      "the data folder \(folder) is failing (\(reason)): check the disk and its free space"
    }
  }
}

extension StoreError: ClassifiedError {
  package var kind: FailureKind {
    switch self {
    case .notFound: .notFound
    case .invalid: .invalid
    case .conflict, .newerVersion: .conflict
    case .full: .diskFull
    case .busy: .busy
    case .readOnly, .damaged, .failing: .broken
    }
  }
}

extension String {
  /// Without space at its ends, or `nil` if nothing is left. It throws if that is too long.
  package func trimmed(as field: String, limit: Int) throws(StoreError) -> String? {
    guard let last = lastIndex(where: { !$0.isWhitespace }) else { return nil }
    let text = self[...last].drop(while: \.isWhitespace)
    guard text.unicodeScalars.count <= limit else {
      throw .invalid("\(field) is too long: use at most \(limit) characters")
    }
    return String(text)
  }
}
