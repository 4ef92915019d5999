/// A kind of news that a service gives to pages and scripts, with the type of its data.
///
///     extension EventKind<ImportProgress> {
///       package static var importProgress: Self { Self("import", "An import has moved on") }
///     }
package struct EventKind<Payload: JSONValue>: Sendable {
  package let name: String
  package let summary: String
  /// Whether it goes only to listeners that name it: for what is frequent and seldom wanted.
  package let isOnRequest: Bool

  package init(_ name: String, _ summary: String, isOnRequest: Bool = false) {
    self.name = name
    self.summary = summary
    self.isOnRequest = isOnRequest
  }
}

/// Takes the services' news to whoever listens. Publishing never waits.
package protocol EventPublisher: Sendable {
  /// `value` is called once, and only if someone listens.
  func publish(name: String, isOnRequest: Bool, value: () -> JSON)
  /// How many pages and scripts are listening.
  var openPages: Int { get }
  /// ``openPages`` now, and after each change.
  func openPageCounts() -> AsyncStream<Int>
}

extension EventPublisher {
  package func publish<Payload>(_ kind: EventKind<Payload>, _ value: @autoclosure () -> Payload) {
    publish(name: kind.name, isOnRequest: kind.isOnRequest) { value().json }
  }
}
