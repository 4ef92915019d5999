/// Sends each value to any number of streams. A reader that falls behind loses the oldest.
package final class Broadcaster<Element: Sendable>: Sendable {
  private struct State {
    var continuations: [Int: AsyncStream<Element>.Continuation] = [:]
    var nextKey = 0
    var isFinished = false
  }

  private let state = Locked(State())
  private let limit: Int

  /// `limit` is how many values wait for each reader.
  package init(limit: Int) { self.limit = limit }

  deinit { finish() }

  package var hasSubscribers: Bool { state.withLock { !$0.continuations.isEmpty } }

  /// A stream of `first`, and then of all that is sent from now on.
  package func subscribe(first: [Element] = []) -> AsyncStream<Element> {
    let (stream, continuation) = AsyncStream<Element>.makeStream(
      bufferingPolicy: .bufferingNewest(limit))
    for element in first { continuation.yield(element) }
    let key: Int? = state.withLock { state in
      guard !state.isFinished else { return nil }
      state.nextKey += 1
      state.continuations[state.nextKey] = continuation
      return state.nextKey
    }
    guard let key else {
      continuation.finish()
      return stream
    }
    continuation.onTermination = { [state] _ in
      _ = state.withLock { $0.continuations.removeValue(forKey: key) }
    }
    return stream
  }

  package func send(_ element: Element) {
    for continuation in state.withLock({ $0.continuations }).values { continuation.yield(element) }
  }

  /// Ends every stream, those of later subscribers too.
  package func finish() {
    let continuations = state.withLock { state in
      state.isFinished = true
      return state.continuations
    }
    for continuation in continuations.values { continuation.finish() }
  }
}
