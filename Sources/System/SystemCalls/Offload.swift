import Dispatch

/// Runs blocking or long work on a thread of its own, so that no ride waits for it. The threads that
/// run tasks are only as many as the cores.
package func offload<Result: Sendable>(_ work: @escaping @Sendable () throws -> Result)
  async throws -> Result
{
  try await withCheckedThrowingContinuation { continuation in
    // A serial queue gets a thread even when every core is busy; the global queues do not.
    DispatchQueue(label: "offload").async {
      continuation.resume(with: Swift.Result(catching: work))
    }
  }
}
