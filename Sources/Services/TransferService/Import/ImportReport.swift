import WatthouseBasics

/// One thing that an import took in, or a file that it could not read.
package struct ImportItem: Sendable, JSONConvertible {
  package enum Kind: String, CaseIterable, Sendable { case activity, workout, route, streets }

  package enum Outcome: Sendable {
    case stored(Kind, id: JSON, name: String?, isNew: Bool)
    /// The message names the file.
    case failed(String)
  }

  /// The path as it was given, followed by the path within any archive.
  package let file: String
  package let outcome: Outcome
  package var warnings: [String] = []

  package var json: JSON {
    switch outcome {
    case .failed(let error): ["file": file, "error": error]
    case .stored(let kind, let id, let name, let isNew):
      [
        "file": file, "kind": kind.rawValue, "id": id, "name": name, "is_new": isNew,
        "warnings": warnings.isEmpty ? nil : warnings,
      ]
    }
  }
}

/// How an import stands, or how it ended.
package struct ImportReport: Sendable, JSONConvertible {
  /// The lists hold no more than this each. The counts are of everything.
  private static let longestList = 200

  /// The files found so far. It grows as folders and archives are opened.
  package internal(set) var total = 0
  package internal(set) var done = 0
  package private(set) var added: [ImportItem.Kind: Int] = [:]
  package private(set) var duplicates = 0
  package private(set) var failed = 0
  /// Files in a folder or an archive that are about something else, such as photos.
  package internal(set) var ignored = 0
  private var items: [ImportItem] = []
  /// Errors and warnings, each with its file's name.
  package private(set) var problems: [String] = []

  package var storedCount: Int { added.values.reduce(duplicates, +) }

  mutating func add(_ item: ImportItem) {
    var messages = item.warnings.map { "\(item.file): \($0)" }
    switch item.outcome {
    case .failed(let error):
      failed += 1
      messages = [error]
    case .stored(let kind, _, _, let isNew):
      if isNew { added[kind, default: 0] += 1 } else { duplicates += 1 }
      if items.count < Self.longestList { items.append(item) }
    }
    problems += messages.prefix(Self.longestList - problems.count)
  }

  package var counts: JSON {
    [
      "done": done, "total": total,
      "added": JSON(ImportItem.Kind.allCases.map { ($0.rawValue, added[$0] ?? 0) }),
      "duplicates": duplicates, "ignored": ignored, "failed": failed,
    ]
  }

  package var json: JSON { counts.merging(["items": items, "problems": problems]) }
}
