import Synchronization

/// State that synchronous code shares between threads. Where callers can wait, use an actor.
///
/// It is `@unchecked` because the value lives beside the mutex and not in it: ThreadSanitizer cannot
/// see into a contended `Mutex`, so `order` tells it again what the mutex guarantees.
package final class Locked<Value>: @unchecked Sendable {
  /// `Mutex` passes on only results that may go to another thread. This one stays on the caller's.
  private struct Returned<Result>: @unchecked Sendable {
    let result: Result
  }

  private let mutex = Mutex(())
  private let order = Atomic(0)
  private var value: Value

  package init(_ value: Value) { self.value = value }

  package func withLock<Result>(_ body: (inout Value) throws -> Result) rethrows -> Result {
    try mutex.withLock { _ in
      _ = order.load(ordering: .acquiring)
      defer { order.store(0, ordering: .releasing) }
      return Returned(result: try body(&value))
    }.result
  }
}
