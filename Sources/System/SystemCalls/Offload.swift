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

/// Runs each part of a task as ``offload(_:)`` would, for tasks that may compute for long.
package final class OffloadExecutor: TaskExecutor {
  package static let shared = OffloadExecutor()

  package func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    DispatchQueue(label: "offload").async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
  }
}
