import Testing
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting

@Test func sendsRareEventsOnlyToThoseWhoAsk() async throws {
  let site = try RunningSite()
  let plain = try await site.open("GET /api/events")
  let asking = try await site.open("GET /api/events?events=packet,end")
  await site.untilOpenPages(2)
  site.events.publish(EventKind("ride", ""), ["text": "a\nb"])
  site.events.publish(EventKind("packet", "", isOnRequest: true), ["hex": "00"])
  site.events.publish(EventKind("end", ""), 1)
  let (first, second) = (try await plain.read(until: "end"), try await asking.read(until: "end"))
  #expect(
    first.contains("event: ride\ndata: {\"text\":\"a\\nb\"}\n\n") && !first.contains("packet"))
  #expect(second.contains("event: packet\ndata: {\"hex\":\"00\"}\n\n") && !second.contains("ride"))
}

@Test(.timeLimit(.minutes(2))) func cutsOffTwoHundredStreamsThatNeverReadAndServesTheRest()
  async throws
{
  let site = try RunningSite()
  var idle: [Client] = []
  for _ in 0..<200 { idle.append(try await site.open("GET /api/events")) }
  let reader = try await site.open("GET /api/events")
  await site.untilOpenPages(201)
  let filler = String(repeating: "x", count: 8000)
  for index in 0..<120 {
    site.events.publish(EventKind("sample", ""), ["filler": filler])
    site.events.publish(EventKind("mark", ""), ["index": index])
    #expect(try await reader.read(until: "\(index)}").contains("\"index\":\(index)}"))
  }
  #expect(site.events.openPages == 1)
  withExtendedLifetime(idle) {}
}

@Test(.timeLimit(.minutes(1))) func noticesAClientThatHasGone() async throws {
  let site = try RunningSite()
  _ = try await site.open("GET /api/events").read(until: "retry")
  while site.events.openPages > 0 {
    site.events.publish(EventKind("ride", ""), 1)
    _ = try await site.ask("GET /")
  }
  #expect(site.events.openPages == 0)
}

@Test func readsAStreamInPieces() {
  let stream = EventStream {}
  stream.send([1, 2, 3])
  stream.send([4, 5])
  #expect(
    [stream.read(limit: 2), stream.read(limit: 2), stream.read(), stream.read()] == [
      [1, 2], [3, 4], [5], [],
    ])
  stream.close()
  #expect(stream.read() == nil)
}

/// As when the service is stopped just as its last page closes.
@Test(.timeLimit(.minutes(1))) func watchersCanBeCancelledWhileAPageCloses() async throws {
  let events = EventHub()
  let router = Router([events.route])
  for _ in 0..<100 {
    let response = try await router.send(.get, "/api/events")
    let (counts, seen) = AsyncStream<Int>.makeStream()
    let watchers = (0..<50).map { _ in
      Task { for await count in events.openPageCounts() { seen.yield(count) } }
    }
    for await count in counts.prefix(watchers.count) { #expect(count == 1) }
    let cancelling = Task { for watcher in watchers { watcher.cancel() } }
    if case .stream(let stream) = response.body { stream.close() }
    await cancelling.value
    for watcher in watchers { await watcher.value }
  }
  #expect(events.openPages == 0)
}
