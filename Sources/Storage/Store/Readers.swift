import Dispatch
import WatthouseBasics

/// The connections that only read. There are several, so that a long list delays no other query.
/// Each opens when it is first needed.
final class Readers: Sendable {
  /// A browser sends six requests at once.
  private static let count = 8

  private let connections: [Connection]
  /// How many queries each connection is running or has waiting.
  private let loads = Locked([Int](repeating: 0, count: Readers.count))

  init(of folder: DataFolder, busyTimeout: Duration) {
    connections = (0..<Self.count).map { _ in Connection(to: folder, busyTimeout: busyTimeout) }
  }

  /// Runs `work` on the thread of the least busy connection.
  func perform<Value: Sendable>(_ work: @escaping @Sendable (Connection) throws -> Value)
    async throws -> Value
  {
    let index = loads.withLock { loads in
      let index = loads.firstIndex(of: loads.min() ?? 0) ?? 0
      loads[index] += 1
      return index
    }
    defer { loads.withLock { $0[index] -= 1 } }
    let connection = connections[index]
    return try await connection.perform { try work(connection) }
  }

  /// Closes them all, and keeps queries waiting until `body` returns.
  func whileDisconnected<Value>(_ body: () throws -> Value) rethrows -> Value {
    try disconnect(connections[...], then: body)
  }

  private func disconnect<Value>(_ rest: ArraySlice<Connection>, then body: () throws -> Value)
    rethrows -> Value
  {
    guard let first = rest.first else { return try body() }
    return try first.queue.sync {
      first.disconnect()
      return try disconnect(rest.dropFirst(), then: body)
    }
  }
}
