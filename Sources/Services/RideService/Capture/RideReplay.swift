import BLECore
import WatthouseBasics

/// A capture that plays as a ride's devices. If a ride wrote it, it brings the commands too.
package struct RideReplay: Sendable {
  package let capture: Capture
  package let central: ReplayCentral
  let notes: AsyncStream<String>

  package init(_ capture: Capture, clock: any Timeline) {
    let (notes, continuation) = AsyncStream<String>.makeStream(
      bufferingPolicy: .bufferingNewest(1024))
    self.capture = capture
    self.notes = notes
    central = ReplayCentral(capture, clock: clock) { continuation.yield($0) }
  }

  /// Gives the session the capture's notes, if it is to follow them, and ends it with the capture.
  func direct(_ session: RideSession) async {
    try? await race {
      for await text in notes where session.isScripted {
        if let note = try? RideNote(text: text) { await session.replay(note) }
      }
    } against: {
      await central.finished()
    }
    if !Task.isCancelled { await session.endReplay() }
  }
}
