import WatthouseBasics

/// One thing that an import took in, or a file that it could not read.
package struct ImportItem: Sendable {
  package enum Kind: String, JSONChoice { case activity, workout, route, streets }

  /// Activities and workouts have ids of text, and routes and street maps have numbers.
  package enum ID: Hashable, Sendable {
    case text(String)
    case number(Int)
  }

  /// A thing that is now in the history or in a library.
  package struct Stored: Sendable {
    package let kind: Kind
    package let id: ID
    package let name: String?
    package let isNew: Bool
  }

  package enum Outcome: Sendable {
    case stored(Stored)
    /// The message names the file.
    case failed(String)
    /// An export's list was read. Only its warnings are of note.
    case list
  }

  /// The path as it was given, followed by the path within any archive.
  package let file: String
  package let outcome: Outcome
  package var warnings: [String] = []

  package var stored: Stored? { if case .stored(let stored) = outcome { stored } else { nil } }
  package var error: String? { if case .failed(let error) = outcome { error } else { nil } }
}

/// How an import stands, or how it ended.
package struct ImportReport: Sendable {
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
  /// How many files the longest list that was read describes.
  package internal(set) var listed = 0
  package private(set) var entries = ImportedEntries()
  package private(set) var items: [ImportItem] = []
  /// Errors and warnings, each with its file's name.
  package private(set) var problems: [String] = []

  package var storedCount: Int { added.values.reduce(duplicates, +) }

  mutating func add(_ more: ImportedEntries) {
    entries.add(more)
    duplicates += more.known
  }

  mutating func add(_ item: ImportItem) {
    var messages = item.warnings.map { "\(item.file): \($0)" }
    switch item.outcome {
    case .failed(let error):
      failed += 1
      messages = [error]
    case .list:
      break
    case .stored(let stored):
      if stored.isNew { added[stored.kind, default: 0] += 1 } else { duplicates += 1 }
      if items.count < Self.longestList { items.append(item) }
    }
    problems += messages.prefix(Self.longestList - problems.count)
  }
}
