import WatthouseBasics
import WatthouseHTTPServer

/// Sends named JSON events to every open `GET /api/events`.
///
/// Publishing never waits for a client. One that falls behind is cut off, and on reconnecting it
/// reads the present state afresh.
package final class EventHub: EventPublisher {
  private struct Listener {
    let stream: EventStream
    let names: Set<Substring>?
  }

  private struct State {
    var nextKey = 0
    var listeners: [Int: Listener] = [:]
    /// One that has ended is dropped at the next change. An `onTermination` that took the lock would
    /// deadlock: it runs under its task's own lock, for which a `yield` under this one waits.
    var watchers: [AsyncStream<Int>.Continuation] = []
    /// Runs only while someone listens, so that an idle service has no timer.
    var heartbeat: Task<Void, Never>?

    mutating func newKey() -> Int {
      nextKey += 1
      return nextKey
    }
  }

  static let streamLimit = 500
  private let state = Locked(State())

  package init() {}

  /// The value is worked out and encoded once, and only if someone listens.
  package func publish(name: String, isOnRequest: Bool, value: () -> JSON) {
    let streams = streams { $0.names?.contains(name[...]) ?? !isOnRequest }
    guard !streams.isEmpty else { return }
    let message = Array("event: \(name)\ndata: ".utf8) + value().bytes + "\n\n".utf8
    for stream in streams { stream.send(message) }
  }

  package var openPages: Int { state.withLock { $0.listeners.count } }

  package func openPageCounts() -> AsyncStream<Int> {
    let (counts, watcher) = AsyncStream<Int>.makeStream(bufferingPolicy: .bufferingNewest(1))
    state.withLock { state in
      state.watchers.append(watcher)
      watcher.yield(state.listeners.count)
    }
    return counts
  }

  /// `GET /api/events`. A ``Site`` mounts it.
  package var route: Route {
    Route(
      .get, "/api/events", "Follow what happens, as server-sent events",
      query: [.string("events", "Only these events, with commas between them")],
      returns: .file(
        "Named events, each with a JSON object as its data: see the schema `Events`",
        type: "text/event-stream")
    ) { request in
      let names = request.query("events").map { Set($0.split(separator: ",")) }
      return Response(type: "text/event-stream", body: .stream(try self.open(names: names)))
    }
  }

  private func open(names: Set<Substring>?) throws(APIError) -> EventStream {
    let key = state.withLock { $0.newKey() }
    let stream = EventStream { [weak self] in self?.change { $0.listeners[key] = nil } }
    stream.send(Array("retry: 1000\n\n".utf8))
    var hasRoom = false
    change { state in
      hasRoom = state.listeners.count < Self.streamLimit
      if hasRoom { state.listeners[key] = Listener(stream: stream, names: names) }
    }
    guard hasRoom else {
      throw APIError(status: 503, "\(Self.streamLimit) event streams are open: close some")
    }
    return stream
  }

  private func change(_ edit: (inout State) -> Void) {
    let finished: Task<Void, Never>? = state.withLock { state in
      edit(&state)
      let count = state.listeners.count
      state.watchers.removeAll { if case .terminated = $0.yield(count) { true } else { false } }
      if state.listeners.isEmpty { return state.heartbeat.take() }
      if state.heartbeat == nil { state.heartbeat = Task { await self.beat() } }
      return nil
    }
    finished?.cancel()
  }

  /// Only a write reveals a client that has gone, and only an event tells a page that the service
  /// has not.
  private func beat() async {
    let message = Array("event: heartbeat\ndata: {}\n\n".utf8)
    while (try? await Task.sleep(for: .seconds(5))) != nil {
      for stream in streams(where: { _ in true }) { stream.send(message) }
    }
  }

  private func streams(where isWanted: (Listener) -> Bool) -> [EventStream] {
    state.withLock { $0.listeners.values.filter(isWanted).map(\.stream) }
  }
}
