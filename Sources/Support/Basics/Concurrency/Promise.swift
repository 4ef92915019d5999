/// A result that a callback gives and one task waits for. Only the first result counts.
package struct Promise<Value: Sendable>: Sendable {
  private let results: AsyncStream<Result<Value, any Error>>
  private let continuation: AsyncStream<Result<Value, any Error>>.Continuation

  package init() {
    (results, continuation) = AsyncStream.makeStream(bufferingPolicy: .bufferingOldest(1))
  }

  package func settle(_ result: Result<Value, any Error>) {
    continuation.yield(result)
    continuation.finish()
  }

  /// Waits for the result. Throws if the task is cancelled.
  package func value() async throws -> Value {
    for await result in results { return try result.get() }
    throw CancellationError()
  }
}
