import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// The coach's side of the reflex trainer: its boards, and the class that runs on one.
package struct ReflexService: Sendable {
  package let boards: Boards
  package let session: DrillSession
  private let store: Store
  private let straps: any StrapRecorder
  /// That of the devices.
  private let strapClock: any Timeline
  private let classChanges: AsyncStream<Void>

  /// `real` is `nil` when only simulated devices are wanted. `board` is one that is wired to this machine.
  package init(
    store: Store, events: any EventPublisher, real: Radio?, demo: Radio, board: (any ReflexBoard)?,
    straps: any StrapRecorder, clock: any Timeline = .system
  ) async {
    (self.store, self.straps, strapClock) = (store, straps, demo.clock)
    boards = await Boards(real: real, demo: demo, wired: board, events: events, clock: clock)
    session = DrillSession(store: store, events: events, boards: boards, clock: clock)
    classChanges = session.changes.subscribe()
    await session.restore()
  }

  /// When cancelled, it stops a drill that is under way. The class stays open for the next start.
  @Sendable package func run() async {
    var recording = ClassStraps(recorder: straps, store: store)
    await recording.run(for: session, changes: classChanges, clock: strapClock)
    await session.stop()
  }
}
