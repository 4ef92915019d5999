import Testing
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

@testable import WatthouseTransferService

extension Bench {
  @discardableResult
  fileprivate func work(at seconds: Int = 0) async -> Duration? {
    await service.queue.work(at: .seconds(seconds))
  }

  fileprivate var status: JSON { get async throws { try await send(.get, "/api/intervals").json } }
}

@Test func uploadsEachRealRideOnceAcrossRestarts() async throws {
  let bench = try Bench()
  #expect(await bench.work() == nil)
  try await bench.connect()
  let id = await bench.finishRide(name: "A & B")
  await bench.finishRide(.demo)
  await bench.finishRide(.replay)
  try await bench.send(.post, "/api/imports", fit(day: 1))
  for _ in 0..<2 {
    bench.restart()
    #expect(await bench.work() == UploadQueue.pollInterval)
  }
  #expect(bench.standIn.uploads == [id])
  let head = try #require(bench.standIn.calls.last?.head)
  #expect((head.path, head.query["name"]) == ("/api/v1/athlete/0/activities", "A & B"))
  #expect(head.headers["authorization"] == "Basic QVBJX0tFWTpleGFtcGxl")
  #expect(head.headers["user-agent"] == "Watthouse/1")
}

@Test func waitsLongerEachTimeAndSendsTheSameBytes() async throws {
  let bench = try Bench()
  try await bench.connect()
  let id = await bench.finishRide()
  bench.standIn.queue(503)
  bench.standIn.queue(200, "<html>Sign in to the hotel's network</html>")
  bench.standIn.queue(403, "<html>Checking your browser</html>")
  bench.standIn.queue(429, headers: ["Retry-After": "7"])
  var waits = [await bench.work(), await bench.work(at: 20)]
  try await bench.store.write { try $0.run("UPDATE activity SET name = 'Renamed'") }
  for second in [30, 90, 210, 217] { waits.append(await bench.work(at: second)) }
  #expect(waits == [30, 10, 60, 120, 7, 300].map { Duration.seconds($0) })
  #expect(bench.standIn.uploads == Array(repeating: id, count: 5))
  let files = bench.standIn.calls.dropFirst().map {
    $0.body.split(separator: 0x0A).dropFirst().dropLast()
  }
  #expect(Set(files).count == 1)
  #expect(try await bench.status["sent"].int == 1)
}

@Test func keepsRidesWhileOffline() async throws {
  let bench = try Bench()
  try await bench.connect()
  await bench.finishRide()
  bench.server.stop()
  #expect(await bench.work() == .seconds(30))
  let status = try await bench.status
  #expect(
    status["waiting"].int == 1 && status["problem"].string?.contains("can't be reached") == true)
}

@Test func aRefusedRideIsShownAndNotRetriedUnasked() async throws {
  let bench = try Bench()
  try await bench.connect()
  let ids = [await bench.finishRide(), await bench.finishRide()]
  bench.standIn.queue(422, #"{"status":422,"error":"no good for example"}"#)
  await bench.work()
  await bench.work(at: 9999)
  #expect(bench.standIn.uploads.sorted() == ids.sorted())
  #expect(
    try await bench.status["refused"].elements.map { $0["error"].string } == [
      "no good for (the key)"
    ])
  try await bench.send(.post, "/api/intervals/retry")
  await bench.work()
  #expect(try await bench.status["sent"].int == 2)
}

@Test func aRefusedKeyStopsTheQueueUntilThereIsANewOne() async throws {
  let bench = try Bench()
  try await bench.connect()
  await bench.finishRide()
  bench.standIn.queue(401)
  await bench.work()
  #expect(await bench.work(at: 9999) == nil)
  #expect(try await bench.status["needs_key"].bool == true && bench.standIn.uploads.count == 1)
  try await bench.connect()
  await bench.work()
  #expect(try await bench.status["sent"].int == 1)
}

@Test func ridesFromBeforeConnectingStayHere() async throws {
  let bench = try Bench()
  await bench.finishRide()
  try await bench.store.write { try $0.run("UPDATE activity SET finished_at = finished_at - 10") }
  try await bench.connect()
  await bench.work()
  #expect(bench.standIn.uploads == [])
}

@Test func theKeyIsInNoBackupAndGoesOnDisconnecting() async throws {
  let bench = try Bench()
  try await bench.connect()
  try await bench.store.backUp(to: bench.folder.path + "/backup")
  #expect(try !Files.read(bench.folder.path + "/backup").contains(Array("example".utf8)))
  #expect(try await bench.status["name"].string == "Ann")
  #expect(try await bench.send(.delete, "/api/intervals").json == ["connected": false])
  #expect(try Files.list(bench.store.path).filter { $0.hasSuffix(".key") } == [])
}

@Test(.timeLimit(.minutes(1))) func aRideThatEndsIsSentAtOnce() async throws {
  let bench = try Bench()
  try await bench.connect()
  let running = Task { [service = bench.service!] in await service.run() }
  var arrivals = bench.standIn.arrivals.makeAsyncIterator()
  // The first shows that the queue is running, so only the second's end can send the second.
  for _ in 0..<2 {
    let id = await bench.finishRide()
    #expect(await arrivals.next() == id)
  }
  running.cancel()
  await running.value
}
