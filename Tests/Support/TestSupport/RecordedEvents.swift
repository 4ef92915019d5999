import WatthouseBasics

/// Keeps what a service publishes, for a test to read.
package final class RecordedEvents: EventPublisher {
  private let events = Locked<[(name: String, value: JSON)]>([])
  package let openPages: Int

  package init(openPages: Int = 0) { self.openPages = openPages }

  /// The data of each event of this name so far.
  package subscript(name: String) -> [JSON] {
    events.withLock { $0.filter { $0.name == name }.map(\.value) }
  }

  package func publish(name: String, isOnRequest: Bool, value: () -> JSON) {
    let value = value()
    events.withLock { $0.append((name, value)) }
  }

  package func openPageCounts() -> AsyncStream<Int> { AsyncStream { $0.yield(openPages) } }
}
