import WatthouseBasics
import WatthouseStore

/// Imports uploaded files one at a time, so that several can't add up in memory.
package actor ImportQueue {
  private static let listLifetime = Duration.seconds(3600)

  private let store: Store
  private let events: any EventPublisher
  /// By athlete: what the latest lists say, and when that was last of use. A browser sends an unpacked
  /// export a file at a time, with the lists first.
  private var lists: [Int: (files: ListedFiles, used: ContinuousClock.Instant)] = [:]
  private var isBusy = false
  private var waiting: [CheckedContinuation<Void, Never>] = []

  init(store: Store, events: any EventPublisher) {
    self.store = store
    self.events = events
  }

  /// Imports a file or an archive, and publishes its progress. A lone file that can't be read is an
  /// error.
  package func add(_ path: String, name: String, athleteId: Int, skippingUnrelated: Bool)
    async throws -> ImportReport
  {
    if isBusy { await withCheckedContinuation { waiting.append($0) } }
    isBusy = true
    defer { if waiting.isEmpty { isBusy = false } else { waiting.removeFirst().resume() } }

    let lastEvent = Locked(ContinuousClock.now)
    var importer = Importer(store: store, athleteId: athleteId) { [events] _, report in
      let isDue = lastEvent.withLock { last in
        guard last.duration(to: .now) > .milliseconds(200) || report.done == report.total else {
          return false
        }
        last = .now
        return true
      }
      guard isDue else { return }
      events.publish(
        .importProgress, ImportProgress(name: name, athleteId: athleteId, report: report))
    }
    lists = lists.filter { $0.value.used.duration(to: .now) < Self.listLifetime }
    if let known = lists[athleteId] { importer.listedFiles = known.files }
    try await importer.add([(path, name)], skippingUnrelated: skippingUnrelated)
    if ExportContents.isList(name) {
      lists[athleteId] = (importer.listedFiles, .now)
    } else if importer.listedFiles[name] != nil {
      lists[athleteId]?.used = .now
    }
    let report = importer.report
    if report.total == 1, report.storedCount + report.listed + report.entries.count == 0,
      let problem = report.problems.first
    {
      throw Refusal.invalid(problem)
    }
    return report
  }
}
