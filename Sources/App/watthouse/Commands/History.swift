import Training
import WatthouseBasics
import WatthouseCommandTable
import WatthouseHistoryService
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var history: Command {
    let athleteFlag = Flag("athlete", "NAME", help: "Only this athlete's activities")
    let limit = Flag("limit", "N", help: "Only the newest N")
    let search = Flag(
      "search", "WORDS", help: "Only those with these in their name, notes or sport")
    let duplicates = Flag("duplicates", help: "Also the recordings that another stands for")
    return Command(
      "history", summary: "List saved activities, newest first",
      flags: [athleteFlag, limit, search, duplicates]
    ) { invocation in
      let count = try invocation.number(limit, in: 1...1e9).map { Int($0) } ?? -1
      let name = invocation.string(athleteFlag)
      let store = try invocation.openSoundStore()
      await bringUpToDate(store)
      let (records, athletes) = try await store.read { database in
        var filter = ActivityFilter(athleteId: try name.map { try database.athlete(named: $0).id })
        filter.search = invocation.string(search)
        filter.includesDuplicates = invocation.has(duplicates)
        return (try database.records(matching: filter, limit: count), try database.athletes())
      }
      let byID = Dictionary(uniqueKeysWithValues: athletes.map { ($0.id, $0) })
      if records.isEmpty, !invocation.wantsJSON {
        Console.note(
          invocation.string(search) != nil
            ? "No activity has those words."
            : "No activities yet. \"watthouse ride\" and \"watthouse import\" add some.")
      } else if !invocation.wantsJSON {
        Console.print(historyLine(["ID", "Start", "Time", "Distance", "Effort", "Load"], "Name"))
      }
      for record in records {
        guard let athlete = byID[record.athleteId] else { continue }
        let isShared = name == nil && athletes.count > 1
        guard
          invocation.emit(
            record.judged(for: athlete).json, or: record.line(for: athlete, naming: isShared))
        else { return }
      }
    }
  }
}

/// Where no service runs, nothing else reads an older version's activities again.
func bringUpToDate(_ store: Store) async {
  guard let count = try? await store.read({ try $0.countToReread() }), count > 0 else { return }
  Console.note("Working out the figures of older activities again, once: \(count) to go.")
  if (try? await HistoryService(store: store).rereader.catchUp()) != true {
    Console.note("That has to wait, so some figures are still the old ones.")
  }
}

private func historyLine(_ cells: [String], _ last: String) -> String {
  let padded = zip(cells, [10, 16, 8, 9, 6, 4]).enumerated().map { column, cell in
    let padding = String(repeating: " ", count: max(0, cell.1 - cell.0.count))
    return column < 2 ? cell.0 + padding : padding + cell.0
  }
  return (padded + [last]).joined(separator: "  ")
}

extension ActivityRecord {
  fileprivate func line(for athlete: Athlete, naming: Bool) -> String {
    let (metres, unit) = athlete.units == .metric ? (1000, " km") : (1609.344, " mi")
    let erg = summary.erg
    let cells: [String?] = [
      id, summary.start.map { LocalTime.text($0) },
      erg?.workSeconds.clockText(places: 1) ?? clockText(summary.movingSeconds),
      erg.map { $0.workMetres.groupedText + " m" }
        ?? summary.distanceMetres.map { ($0 / metres).text(places: 1) + unit },
      erg?.pace?.clockText(places: 1) ?? summary.averageWatts.map { $0.text(places: 0) + " W" },
      load(of: athlete)?.load.text(places: 0),
    ]
    let marks = [
      naming ? athlete.name : nil, origin.counts ? nil : origin.rawValue,
      state == .finished ? nil : state.rawValue, duplicateOf.map { "recorded as \($0) too" },
    ].compactMap { $0 }
    let title = Console.harmless(summary.name ?? summary.sport.rawValue)
    return historyLine(
      cells.map { $0 ?? "-" }, title + (marks.isEmpty ? "" : " (\(marks.joined(separator: ", ")))"))
  }
}
