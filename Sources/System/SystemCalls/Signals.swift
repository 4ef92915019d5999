import Dispatch
import Glibc

package enum Signals {
  /// Makes a write to a closed pipe or past a size limit fail with an error, not end the process.
  package static func ignoreWriteFailures() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Runs the work, and cancels it on SIGINT, SIGTERM, SIGHUP or SIGQUIT. The work then tidies up and
  /// returns as it sees fit.
  package static func cancellingOnTermination<Result: Sendable>(
    _ work: @escaping @Sendable () async throws -> Result
  ) async throws -> Result {
    let (gate, opening) = AsyncStream<Never>.makeStream()
    let task = Task {
      for await _ in gate {}
      return try await work()
    }
    // A signal that is ignored already, as SIGHUP is under nohup, stays so.
    let numbers = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].filter { number in
      let previous = signal(number, SIG_IGN)
      // Swift cannot compare C functions, only their addresses.
      let wasIgnored = unsafeBitCast(previous, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
      return number != SIGHUP || !wasIgnored
    }
    let sources = numbers.map { number in
      let source = DispatchSource.makeSignalSource(signal: number)
      source.setEventHandler { task.cancel() }
      source.resume()
      return source
    }
    defer { for source in sources { source.cancel() } }
    opening.finish()
    return try await task.value
  }
}
