import WatthouseBasics

/// An import that is going on, as its events tell it.
package struct ImportProgress: JSONObject {
  let name: String
  let athleteId: Int
  let report: ImportReport

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include { ImportCounts(report: $0.report) }
    fields.add("name", "The name of the file that was sent", \.name)
    fields.add("athlete_id", "Whose history it goes to", \.athleteId)
  }
}

extension EventKind<ImportProgress> {
  package static var importProgress: Self { Self("import", "An import has moved on") }
}

extension ImportReport: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(ImportCounts.init)
    fields.add("listed", "How many files an export's list describes, if one was read") {
      $0.listed > 0 ? $0.listed : nil
    }
    let counts: [(String, String, @Sendable (ImportedEntries) -> Int)] = [
      ("dated_values", "FTPs, weights and heart rates", { $0.datedValues }),
      ("boxers", "boxers", { $0.boxers }), ("drills", "saved drills", { $0.drills }),
      ("drill_results", "results of drills", { $0.drillResults }),
    ]
    for (key, things, count) in counts {
      fields.add(key, "How many \(things) were added, if any") { report -> Int? in
        count(report.entries) > 0 ? count(report.entries) : nil
      }
    }
    fields.add("items", "The first 200 things that were stored, or were there already", \.items)
    fields.add("problems", "The first 200 errors and warnings, each naming its file", \.problems)
  }
}

private struct ImportCounts: JSONObject {
  let report: ImportReport

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("done", "The files dealt with", \.report.done)
    fields.add("total", "The files found so far", \.report.total)
    fields.add("added", "The new things") { ImportAdditions(counts: $0.report.added) }
    fields.add("duplicates", "The things that were there already", \.report.duplicates)
    fields.add("ignored", "The files that are about something else", \.report.ignored)
    fields.add("failed", "The files that could not be read", \.report.failed)
  }
}

private struct ImportAdditions: JSONObject {
  let counts: [ImportItem.Kind: Int]

  static func list(_ fields: inout JSONFields<Self>) {
    for kind in ImportItem.Kind.allCases {
      fields.add(kind.rawValue, "How many of this kind") { $0.counts[kind] ?? 0 }
    }
  }
}

extension ImportItem: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("file", "Its path, followed by its path within any archive", \.file)
    fields.includeIfPresent(\.stored)
    fields.add("warnings", "Faults that reading passed over") {
      $0.warnings.isEmpty ? nil : $0.warnings
    }
    fields.add("error", "Why it could not be read. Only the command gives such items", \.error)
  }
}

extension ImportItem.Stored: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "What it is", \.kind)
    fields.add("id", "Its id: a number for a route or a street map", \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("is_new", "Whether this import added it", \.isNew)
  }
}

extension ImportItem.ID: JSONValue {
  package static var schema: JSONSchema { .oneOf([.string, .integer]) }

  package var json: JSON {
    switch self {
    case .text(let text): text.json
    case .number(let number): number.json
    }
  }
}
