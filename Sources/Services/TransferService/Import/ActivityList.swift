import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseStore

/// The table in a Strava export. It has each activity's name, type and description, which the files
/// mostly lack, and it is the only record of an activity that was typed in.
///
/// Strava translates the headings and adds columns, so columns are found by their places.
struct ActivityList: Sendable {
  static let fileName = "activities.csv"
  static let folder = "activities"
  /// Those of the list that Watthouse writes.
  static let columns = [
    "Activity ID", "Activity Date", "Activity Name", "Activity Type", "Activity Description",
    "Filename",
  ]

  private(set) var contents = ExportContents()

  /// Reads Strava's own table, or one that a spreadsheet has saved again.
  init(bytes: [UInt8]) {
    for separator in ",;\t".utf8 where contents.count == 0 {
      var layout = Layout(headings: [])
      contents = ExportContents()
      CSV.forEachRow(in: bytes, separator: separator) { cells in
        let row = Array(cells.drop { $0.trimmed.isEmpty })
        guard row.count > 4, contents.count < ExportContents.mostActivities else { return }
        if Self.file(in: row) != nil || Double(lenient: row[0]) != nil {
          take(row, layout: layout)
        } else if contents.count == 0, row.prefix(5).allSatisfy({ !$0.trimmed.isEmpty }) {
          layout = Layout(headings: row.map(\.trimmed))
        }
      }
    }
  }

  private static func file(in row: [String]) -> String? {
    row.dropFirst(4).lazy.map(\.trimmed).last { cell in
      [folder + "/", folder + "\\"].contains(where: cell.lowercased().hasPrefix)
    }
  }

  private mutating func take(_ row: [String], layout: Layout) {
    func cell(_ index: Int?) -> String? { index.flatMap { $0 < row.count ? row[$0] : nil } }
    func number(_ index: Int?) -> Double? {
      cell(index).flatMap { Double(lenient: $0) }.flatMap { $0 > 0 ? $0 : nil }
    }
    let file = Self.file(in: row)
    var details = ActivityDetails(name: row[2].asTitle, type: ActivityType(row[3]))
    let notes = [row[4].trimmed == file ? nil : row[4], cell(layout.privateNote)]
    details.entries.notes = notes.compactMap { $0?.asNotes }.joined(separator: "\n\n").asNotes
    details.entries.perceivedEffort = Int(perceivedEffort: number(layout.effort))
    if let file {
      contents.files[ExportContents.key(for: file)] = details
      return
    }

    guard let elapsedColumn = layout.elapsedSeconds else { return }
    let title = "\"\(details.name ?? row[0])\" has no file, and is left out"
    guard let start = ListDate.unixTime(row[1]) else {
      return contents.warn(
        "\(title): write its date \"\(row[1].prefix(40))\" in UTC, like 2024-01-31 18:00")
    }
    guard let elapsed = number(elapsedColumn).flatMap({ Int(exactly: $0) }) else {
      return contents.warn("\(title): its elapsed time is not a whole number of seconds")
    }
    let moving = number(layout.movingSeconds).flatMap { Int(exactly: $0) } ?? elapsed
    var totals = Activity.Totals(seconds: min(moving, elapsed))
    totals.elapsedSeconds = moving < elapsed ? elapsed : nil
    totals.distanceMetres = number(layout.metres)
    totals.ascentMetres = number(layout.ascentMetres)
    totals.averageHeartRateBpm = number(layout.averageHeartRate)
    totals.kilocalories = number(layout.kilocalories)
    (details.start, details.totals) = (start, totals)
    contents.withoutFiles.append(details)
  }
}

extension ActivityList {
  /// Where the optional columns are. After the first columns, which are in the user's units, comes a
  /// block in seconds and metres. It repeats some headings, and so can be found in any language.
  fileprivate struct Layout {
    var elapsedSeconds, movingSeconds, metres, ascentMetres: Int?
    var averageHeartRate, kilocalories, effort, privateNote: Int?

    init(headings: [String]) {
      guard headings.count > 6 else { return }
      func repeated(_ index: Int) -> Int? {
        guard index < headings.count, !headings[index].isEmpty else { return nil }
        return headings.indices.dropFirst(index + 1).first { headings[$0] == headings[index] }
      }
      (elapsedSeconds, effort) = (5, headings.firstIndex(of: "Perceived Exertion"))
      guard let block = repeated(5), repeated(6) == block + 2 else { return }
      (elapsedSeconds, movingSeconds, metres, ascentMetres) = (
        block, block + 1, block + 2, block + 5
      )
      if block == 15 { privateNote = 10 }
      // Relative Effort, which older lists have in place of Max Heart Rate.
      guard repeated(8) == block + 22 || repeated(7) == block + 22 else { return }
      (averageHeartRate, kilocalories, effort) = (block + 16, block + 19, block + 28)
    }
  }
}
