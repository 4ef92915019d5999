import WatthouseBasics
import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var history: Command {
    let athleteFlag = Flag("athlete", "NAME", help: "Only this athlete's activities")
    let limit = Flag("limit", "N", help: "Only the newest N")
    return Command(
      "history", summary: "List saved activities, newest first", flags: [athleteFlag, limit]
    ) { invocation in
      let count = try invocation.number(limit, in: 1...1e9).map { Int($0) } ?? -1
      let name = invocation.string(athleteFlag)
      let (records, athletes) = try await invocation.openSoundStore().read { database in
        let athlete = try name.map { try database.athlete(named: $0) }
        return (try database.records(athleteId: athlete?.id, limit: count), try database.athletes())
      }
      let byID = Dictionary(uniqueKeysWithValues: athletes.map { ($0.id, $0) })
      if records.isEmpty, !invocation.wantsJSON {
        Console.note("No activities yet. \"watthouse ride\" and \"watthouse import\" add some.")
      } else if !invocation.wantsJSON {
        Console.print(historyLine(["ID", "Start", "Time", "Distance", "Power", "Load"], "Name"))
      }
      for record in records {
        guard let athlete = byID[record.athleteId] else { continue }
        let isShared = name == nil && athletes.count > 1
        guard
          invocation.emit(
            record.json(for: athlete), or: record.line(for: athlete, naming: isShared))
        else { return }
      }
    }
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
    let seconds = summary.movingSeconds
    let parts = [seconds / 60 % 60, seconds % 60].map { $0 < 10 ? "0\($0)" : "\($0)" }
    let (metres, unit) = athlete.units == .metric ? (1000, " km") : (1609.344, " mi")
    let cells: [String?] = [
      id, summary.start.map { LocalTime.text($0) }, "\(seconds / 3600):\(parts[0]):\(parts[1])",
      summary.distanceMetres.map { ($0 / metres).text(places: 1) + unit },
      summary.averageWatts.map { $0.text(places: 0) + " W" },
      load(of: athlete)?.load.text(places: 0),
    ]
    let marks = [
      naming ? athlete.name : nil, origin.counts ? nil : origin.rawValue,
      state == .finished ? nil : state.rawValue,
    ].compactMap { $0 }
    let title = Console.harmless(summary.name ?? summary.sport.rawValue)
    return historyLine(
      cells.map { $0 ?? "-" }, title + (marks.isEmpty ? "" : " (\(marks.joined(separator: ", ")))"))
  }
}
