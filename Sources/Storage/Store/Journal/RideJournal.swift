import Dispatch
import Training
import WatthouseBasics

/// Puts each second of a ride on disk, on a thread of its own, so that the ride never waits.
///
/// While the database cannot be written, the seconds go to a rescue file and stay in memory, and
/// each new second tries the database again.
package final class RideJournal: Sendable {
  /// Where the ride is, after the latest attempt to save it.
  package enum Outcome: Hashable, Sendable {
    case saved
    /// There was no sample, so there is no ride.
    case empty
    /// In this rescue file, from which it joins the history once the database can be written.
    case rescued(path: String)
    /// Nothing could be written anywhere. The ride lasts only as long as this process.
    case inMemory
  }

  private struct Inbox {
    var header: RideHeader?
    var samples: [Sample] = []
    var checkpoint = ""
    var isFinal = false
    var isClosed = false
    var isScheduled = false
    var warning: String?
  }

  /// The id of the ride's activity.
  package let id: String
  private let writer: JournalWriter
  private let inbox: Locked<Inbox>

  init(writer: JournalWriter) {
    id = writer.rideId
    self.writer = writer
    inbox = Locked(Inbox())
  }

  /// Why the ride is not reaching the history, and where it is meanwhile.
  package var warning: String? { inbox.withLock { $0.warning } }

  /// Adds a second, with the state from which the ride would resume after it. It returns at once.
  package func append(_ sample: Sample, checkpoint: String) {
    append(contentsOf: [sample], checkpoint: checkpoint)
  }

  /// Adds several seconds in one commit, so that the checkpoint is never ahead of the samples.
  package func append(contentsOf samples: [Sample], checkpoint: String) {
    guard !samples.isEmpty else { return }
    post {
      $0.samples += samples
      $0.checkpoint = checkpoint
    }
  }

  package func update(_ header: RideHeader) { post { $0.header = header } }

  /// Waits for an attempt to save all that was appended.
  @discardableResult
  package func flush() async -> Outcome {
    await withCheckedContinuation { continuation in
      writer.queue.async { continuation.resume(returning: self.commit()) }
    }
  }

  /// Ends the ride for good. If the database does not take it, the journal keeps trying for as long
  /// as the process lives, and calling this again tells how that went.
  @discardableResult
  package func finish() async -> Outcome {
    inbox.withLock { inbox in
      if !inbox.isClosed { inbox.isFinal = true }
    }
    return await suspend()
  }

  /// Lets go of the ride and leaves it interrupted, so that it can be resumed.
  @discardableResult
  package func suspend() async -> Outcome {
    inbox.withLock { $0.isClosed = true }
    return await flush()
  }

  private func post(_ change: (inout Inbox) -> Void) {
    let needsCommit = inbox.withLock { inbox in
      guard !inbox.isClosed else { return false }
      change(&inbox)
      defer { inbox.isScheduled = true }
      return !inbox.isScheduled
    }
    if needsCommit { writer.queue.async { _ = self.commit() } }
  }

  private func commit() -> Outcome {
    let taken = inbox.withLock { inbox in
      defer { inbox = Inbox(isClosed: inbox.isClosed, warning: inbox.warning) }
      return inbox
    }
    var entry = JournalEntry(header: taken.header, isFinal: taken.isFinal)
    if let first = taken.samples.first, let last = taken.samples.last {
      entry.runs = [
        JournalEntry.Run(
          firstSecond: first.second, lastSecond: last.second,
          samples: SampleCoding.encode(taken.samples), checkpoint: taken.checkpoint)
      ]
    }
    let (outcome, warning) = writer.commit(entry)
    inbox.withLock { $0.warning = warning }
    if outcome != .saved, outcome != .empty {
      writer.retryLater { _ = self.commit() }
    } else if taken.isClosed {
      writer.close()
    }
    return outcome
  }
}
