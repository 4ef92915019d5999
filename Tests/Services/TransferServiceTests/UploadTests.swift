import Testing
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

@testable import WatthouseTransferService

extension TestService {
  @discardableResult
  fileprivate func work(at seconds: Int = 0) async -> Duration? {
    await work(service.intervals.jobs.uploads, at: seconds)
  }
}

@Test func uploadsEachRealRideOnceAcrossRestarts() async throws {
  let test = try TestService()
  #expect(await test.work() == nil)
  try await test.connect()
  let id = await test.finishRide(name: "A & B")
  await test.finishRide(.demo)
  await test.finishRide(.replay)
  try await test.send(.post, "/api/imports", fit(day: 1))
  for _ in 0..<2 {
    test.restart()
    #expect(await test.work() == RideUploader.pollInterval)
  }
  #expect(test.standIn.uploads == [id])
  let head = try #require(test.standIn.calls.last?.head)
  #expect((head.path, head.query["name"]) == ("/api/v1/athlete/0/activities", "A & B"))
  #expect(head.headers["authorization"] == "Basic QVBJX0tFWTpleGFtcGxl")
  #expect(head.headers["user-agent"] == "Watthouse/1")
}

@Test func waitsLongerEachTimeAndSendsTheSameBytes() async throws {
  let test = try TestService()
  try await test.connect()
  let id = await test.finishRide()
  test.standIn.queue(503)
  test.standIn.queue(200, "<html>Sign in to the hotel's network</html>")
  test.standIn.queue(403, "error code: 1010")
  test.standIn.queue(429, headers: ["Retry-After": "7"])
  var waits = [await test.work(), await test.work(at: 20)]
  try await test.store.write { try $0.run("UPDATE activity SET name = 'Renamed'") }
  for second in [30, 90, 210, 217] { waits.append(await test.work(at: second)) }
  #expect(waits == [30, 10, 60, 120, 7, 300].map { Duration.seconds($0) })
  #expect(test.standIn.uploads == Array(repeating: id, count: 5))
  let files = test.standIn.calls.dropFirst().map {
    $0.body.split(separator: 0x0A).dropFirst().dropLast()
  }
  #expect(Set(files).count == 1)
  #expect(try await test.status["sent"].int == 1)
}

@Test func keepsRidesWhileOffline() async throws {
  let test = try TestService()
  try await test.connect()
  await test.finishRide()
  test.server.stop()
  #expect(await test.work() == .seconds(30))
  let status = try await test.status
  #expect(
    status["waiting"].int == 1 && status["problem"].string?.contains("can't be reached") == true)
}

@Test func aRefusedRideIsShownAndNotRetriedUnasked() async throws {
  let test = try TestService()
  try await test.connect()
  let ids = [await test.finishRide(), await test.finishRide()]
  test.standIn.queue(422, #"{"status":422,"error":"no good for example"}"#)
  await test.work()
  await test.work(at: 9999)
  #expect(test.standIn.uploads.sorted() == ids.sorted())
  #expect(
    try await test.status["refused"].elements.map { $0["error"].string } == [
      "no good for (the key)"
    ])
  try await test.send(.post, "/api/intervals/retry")
  await test.work()
  #expect(try await test.status["sent"].int == 2)
}

@Test func aRefusedKeyStopsTheQueueUntilThereIsANewOne() async throws {
  let test = try TestService()
  try await test.connect()
  await test.finishRide()
  test.standIn.queue(401)
  await test.work()
  #expect(await test.work(at: 9999) == nil)
  #expect(try await test.status["needs_key"].bool == true && test.standIn.uploads.count == 1)
  try await test.connect()
  await test.work()
  #expect(try await test.status["sent"].int == 1)
}

@Test func ridesFromBeforeConnectingStayHere() async throws {
  let test = try TestService()
  await test.finishRide()
  try await test.store.write { try $0.run("UPDATE activity SET finished_at = finished_at - 10") }
  try await test.connect()
  await test.work()
  #expect(test.standIn.uploads == [])
}

@Test func theKeyIsInNoBackupAndGoesOnDisconnecting() async throws {
  let test = try TestService()
  try await test.connect()
  try await test.store.backUp(to: test.folder.path + "/backup")
  #expect(try !Files.read(test.folder.path + "/backup").contains(Array("example".utf8)))
  #expect(try await test.status["name"].string == "Ann")
  #expect(try await test.send(.delete, "/api/intervals").json == ["connected": false])
  #expect(try Files.list(test.store.path).filter { $0.hasSuffix(".key") } == [])
}

@Test(.timeLimit(.minutes(1))) func aRideThatEndsIsSentAtOnce() async throws {
  let test = try TestService()
  try await test.connect()
  let running = Task { [service = test.service!] in await service.run() }
  var arrivals = test.standIn.arrivals.makeAsyncIterator()
  // The first shows that the queue is running, so only the second's end can send the second.
  for _ in 0..<2 {
    let id = await test.finishRide()
    #expect(await arrivals.next() == id)
  }
  running.cancel()
  await running.value
}
