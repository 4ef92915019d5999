import BLECore
import Testing
import WatthouseBasics
import WatthouseDBus
import WatthouseTestSupport
import WatthouseTransportConformance

@BusActor
struct DBusTests {
  private func message(_ arguments: [DBusValue] = []) -> DBusMessage {
    DBusMessage("/thing", "test.Thing", "Do", arguments)
  }

  /// The daemon checks every message, and would throw out a connection that sent a malformed one.
  @Test func carriesEveryTypeAndAMessageLargerThanTheSocket() async throws {
    let values: [DBusValue] = [
      .byte(255), .bool(true), .int16(-2), .uint16(65535), .int32(.min), .uint32(.max),
      .int64(.min),
      .uint64(.max), .double(0.5), .string("Größe"), .path("/a/b"), .bytes([]), .strings([]),
      .structure([.int32(1), .strings(["a", "b"])]),
      .properties(["key": .variant(.bytes([1, 2]))]),
      .bytes(Array(repeating: 7, count: 20 << 20)),
    ]
    try await PrivateBus.run { bus in
      try await bus.serve("test.Echo") { $0.arguments }
      let isSame = try await bus.connect().call("test.Echo", message(values)) == values
      #expect(isSame)
    }
  }

  @Test func passesOnAnError() async throws {
    let refusal = DBusError("test.Error.Busy", "100% busy")
    try await PrivateBus.run { bus in
      try await bus.serve("test.Busy") { _ in throw refusal }
      let client = try bus.connect()
      await #expect(throws: refusal) { try await client.call("test.Busy", message()) }
    }
  }

  @Test func aWaitEndsWithItsTimeOutItsTaskOrItsBus() async throws {
    try await PrivateBus.run { bus in
      let (calls, arrivals) = AsyncStream<Void>.makeStream()
      try await bus.serve("test.Mute") { _ in
        arrivals.yield()
        await untilCancelled()
        return []
      }
      let client = try bus.connect()
      let cancelled = Task { try await client.call("test.Mute", message()) }
      let orphaned = Task { try await client.call("test.Mute", message()) }
      _ = await calls.take(2)
      cancelled.cancel()
      await #expect(throws: CancellationError.self) { try await cancelled.value }
      let late = await errorThrown(DBusError.self) {
        try await client.call("test.Mute", message(), timeout: .zero)
      }
      #expect(late?.kind == "Timeout")
      bus.stopDaemon()
      await #expect(throws: DBusError.self) { try await orphaned.value }
    }
  }

  @Test func heedsOnlyTheProgramThatItFollows() async throws {
    try await PrivateBus.run { bus in
      let partner = try await bus.serve("test.Partner") { _ in [] }
      let stranger = try await bus.serve("test.Stranger") { _ in [] }
      let (client, loss) = (try bus.connect(), Promise<Void>())
      var heard: [DBusValue] = []
      client.onSignal = { heard += $0.arguments }
      client.onLoss = { loss.settle(.success(())) }
      try await client.follow("test.Partner")
      for name in ["test.Partner", "test.Stranger"] {
        try await client.subscribe(to: name, where: "member='Do'")
      }
      try stranger.emit(message([.string("stranger")]))
      try await client.call("test.Stranger", message())
      try partner.emit(message([.string("partner")]))
      try await client.call("test.Partner", message())
      #expect(heard == [.string("partner")])
      partner.close()
      try await loss.value()
    }
  }
}
