import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// The ways in and out: imports, restoring a backup, and intervals.icu.
package struct TransferService: Sendable {
  /// The most bytes in an archive, a street map or a backup. None is read into memory.
  package static let largestUpload = 16 << 30

  package let imports: ImportQueue
  package let intervals: IntervalsService
  private let store: Store
  private let events: any EventPublisher

  package init(store: Store, events: any EventPublisher, intervals client: IntervalsClient) {
    ScratchFile.sweep(store.path)
    self.store = store
    self.events = events
    imports = ImportQueue(store: store, events: events)
    intervals = IntervalsService(store: store, client: client, events: events)
  }

  /// Replaces everything with a backup, and returns the file that keeps what was there before.
  package func restore(from path: String) async throws -> String {
    let kept = try await store.restore(from: path)
    events.publish(.restored, RestoredEvent())
    await intervals.startAfresh()
    return kept
  }

  /// Keeps in step with intervals.icu until the task is cancelled.
  package func run() async { await intervals.run() }
}

/// The data of the `restored` event, which is empty.
package struct RestoredEvent: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {}
}

extension EventKind<RestoredEvent> {
  package static var restored: Self { Self("restored", "A backup has replaced everything") }
}
