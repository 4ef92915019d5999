/// Runs both, and gives the outcome of the first to end. The other is cancelled and waited for.
package func race<Value: Sendable>(
  _ one: @escaping @Sendable () async throws -> Value,
  against other: @escaping @Sendable () async throws -> Value
) async throws -> Value {
  try await withThrowingTaskGroup(of: Value.self) { group in
    group.addTask(operation: one)
    group.addTask(operation: other)
    defer { group.cancelAll() }
    guard let first = try await group.next() else { throw CancellationError() }
    return first
  }
}

/// Returns when the task is cancelled. It sets no timer.
package func untilCancelled() async {
  let (stream, continuation) = AsyncStream<Never>.makeStream()
  for await _ in stream {}
  continuation.finish()
}
