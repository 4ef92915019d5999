/// Runs requests one at a time, in the order in which they were made, as devices demand.
///
/// A cancelled caller returns at once. Its request is skipped if it has not begun, and otherwise
/// runs to its end, so that the next never overlaps it. Each request needs its own time-out.
package final class SerialQueue: Sendable {
  private let last = Locked<Task<Void, Never>?>(nil)

  package init() {}

  package func run<Value: Sendable>(
    isolation: isolated (any Actor)? = #isolation,
    _ request: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    try Task.checkCancellation()
    let (outcome, isWanted) = (Promise<Value>(), Locked(true))
    enqueue {
      guard isWanted.withLock({ $0 }) else { return }
      do { outcome.settle(.success(try await request())) } catch { outcome.settle(.failure(error)) }
    }
    defer { isWanted.withLock { $0 = false } }
    return try await outcome.value()
  }

  /// Adds a request that nobody waits for.
  package func enqueue(_ work: @escaping @Sendable () async -> Void) {
    last.withLock { last in
      last = Task { [earlier = last] in
        await earlier?.value
        await work()
      }
    }
  }
}
