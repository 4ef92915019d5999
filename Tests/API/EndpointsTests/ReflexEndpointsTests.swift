import BLECore
import FitnessSimulator
import Testing
import WatthouseBasics
import WatthouseEndpoints
import WatthouseFileDecoding
import WatthouseHTTPServer
import WatthouseReflex
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTestSupport

@testable import WatthouseReflexService

/// Cy (2) and Bo (4) have chosen the same strap, and Ana (3) has her own.
private final class Straps: StrapRecorder {
  let pulse = Locked(120.0)
  let calls = Locked<[String]>([])

  func strap(of athleteId: Int) -> String? { [2: "loan", 3: "own", 4: "loan"][athleteId] }
  func resumeSession(_ id: String) { calls.withLock { $0.append("resume \(id)") } }
  func heartRate(inSession id: String) -> Double? { pulse.withLock { $0 } }
  func finishSession(_ id: String) { calls.withLock { $0.append("finish \(id)") } }

  func startSession(for athlete: Athlete, on strap: String?) -> String {
    calls.withLock { $0.append("start \(athlete.name) on \(strap ?? "")") }
    return athlete.name
  }
}

/// The service on a virtual clock, with a demo trainer and a wired board whose boxer takes 250 ms.
private struct Gym: Sendable {
  let clock = VirtualClock()
  let store: Store
  let simulator: Simulator
  let straps = Straps()
  let service: ReflexService
  let router: Router

  /// Given another's store, it is what starts after that one was killed.
  init(store kept: Store? = nil) async throws {
    store = try kept ?? Store(folder: TemporaryFolder().path)
    simulator = Simulator(clock: clock)
    let board = VirtualBoard(targetCount: 4, clock: clock) { flash, board in
      if let flash { board.punch(flash.target, .milliseconds(250), afterFlash: flash.number) }
    }
    service = await ReflexService(
      store: store, events: EventHub(), real: nil, demo: Radio(simulator.central, clock: clock),
      board: board, straps: straps, clock: clock)
    router = Router(ReflexEndpoints(service, store: store).routes)
  }

  @discardableResult
  func send(_ method: Route.Method, _ path: String, _ body: JSON? = nil) async throws -> Response {
    try await clock.run {
      try await clock.withTimePaused {
        try await router.send(method, "/api/reflex/" + path, body: body?.bytes ?? [])
      }
    }
  }

  /// Time moves only in here.
  func pass(_ seconds: Double) async throws {
    try await clock.run { try await clock.sleep(for: .seconds(seconds)) }
  }

  /// Lets the turn play out, and waits until it is saved.
  func finishTurn() async throws -> JSON {
    try await pass(60)
    return try await send(.post, "session/stop").json
  }
}

private func drill(_ targets: [Int], intervalMs: Int = 1000) -> JSON {
  ["name": " Jabs ", "steps": targets.map { ["target": $0, "interval_ms": intervalMs] as JSON }]
}

@Test func savesChangesAndDeletesDrills() async throws {
  let gym = try await Gym()
  let id = try #require(try await gym.send(.post, "drills", drill([0, 1])).json["id"].int)
  try await gym.send(.put, "drills/\(id)", drill([2], intervalMs: 700))
  try await gym.send(
    .post, "drills", ["name": "Run", "plan": ["kind": "chase", "count": 5] as JSON])
  let listed = try await gym.send(.get, "drills").json["drills"].elements
  #expect(listed.map { $0["steps"].text } == [#"[{"interval_ms":700,"target":2}]"#, "[]"])
  #expect(listed[1]["plan"].text == #"{"count":5,"kind":"chase","window_ms":3000}"#)
  for status in [204, 404] { #expect(try await gym.send(.delete, "drills/\(id)").status == status) }
  #expect(try await gym.send(.put, "drills/\(id)", drill([0])).status == 404)
}

let refusals: [(String, JSON, Int, String)] = [
  ("drills", drill([]), 400, "1 to 250 steps"), ("drills", drill([16]), 400, "no target 16"),
  ("drills", drill([0], intervalMs: 99), 400, "not 99"), ("drills", [:], 400, "is missing"),
  ("session", drill([0]).merging(["athlete_ids": [Int]()]), 400, "1 to 100 athletes"),
  ("session", drill([0]).merging(["device": "demo:boxer"]), 400, "no demo device"),
  ("session", drill([0]).merging(["device": "nearest"]), 409, "without --demo"),
  (
    "drills", ["plan": ["kind": "rounds", "rounds": 21] as JSON], 400, "rounds must be from 1 to 20"
  ),
  ("drills", ["plan": ["kind": "random", "min_wait_ms": 9000] as JSON], 400, "shortest wait"),
  ("drills", ["plan": ["kind": "hold", "targets": [1, 1]] as JSON], 400, "at least two targets"),
  ("drills", ["plan": ["kind": "combinations"] as JSON], 400, "1 to 16 combinations"),
  ("session", drill([0]).merging(["changeover_s": 0]), 400, "from 1 to 300 s"),
  ("boxers", ["names": " \n"], 400, "1 to 200 names"),
  (
    "weigh-in", ["weights": [["athlete_id": 1, "mass_kg": 7] as JSON]], 400,
    "Rider's weight must be"
  ),
  ("session/turns/0", [:], 404, "start a drill first"),
  ("session/punches", ["flash": 0, "target": 0, "reaction_ms": 1e30], 400, "does not fit"),
]

@Test(arguments: refusals)
func saysWhatIsWrongWithARequest(path: String, body: JSON, status: Int, words: String) async throws
{
  let response = try await Gym().send(.post, path, body)
  #expect(response.status == status && response.json["error"].text.contains(words))
}

@Test func runsAQueueOnTheWiredBoardAndComparesItsAthletes() async throws {
  let gym = try await Gym()
  let other = try await gym.store.write { database in
    let id = try database.save(Athlete(name: "=Ali, \"Jr\"")).id
    try database.record(Athlete.Measurement(.mass, 63.5), athleteId: id)
    return id
  }
  try await gym.send(.post, "session", drill([0, 3, 0]).merging(["athlete_ids": [other, 1]]))
  #expect(try await gym.send(.post, "session/turns/1").status == 409)
  #expect(try await gym.finishTurn()["turns"].elements.map { $0["score"]["hits"].int } == [3, nil])
  try await gym.send(.post, "session/turns/1")
  try await gym.pass(4.5)
  let stopped = try await gym.send(.post, "session/stop").json
  #expect(stopped["responses"].elements.count == 2, "\(stopped.text)")

  let result = try await gym.send(.get, "results?athlete_id=\(other)").json["results"].elements[0]
  #expect([result["median_ms"], result["mass_kg"]].map(\.double) == [250, 63.5])
  #expect(
    result["targets"].elements.map { [$0["target"].int, $0["hits"].int] } == [[0, 2], [3, 1]])
  let compared = try await gym.send(.get, "comparison").json["athletes"].elements
  #expect(compared.map { $0["steps"].int } == [2, 3])
  var rows: [[String]] = []
  CSV.forEachRow(in: try await gym.send(.get, "export?everyone=true").bytes) { rows.append($0) }
  try #require(rows.count == 6)
  #expect(rows[5].prefix(2) == ["=Ali, \"Jr\"", "63.5"])
  #expect(rows[5].suffix(9) == ["Jabs", "real", "2", "0", "hit", "250", "0", "Red", ""])
}

@Test func keepsScreenAndDemoResultsApart() async throws {
  let gym = try await Gym()
  try await gym.send(.post, "session", drill([4, 5]).merging(["device": "screen"]))
  try await gym.pass(3.5)
  try await gym.send(.post, "session/punches", ["flash": 0, "target": 4, "reaction_ms": 321])
  try await gym.pass(1)
  // A punch for a light that has gone out since must not count for the next.
  try await gym.send(.post, "session/punches", ["flash": 0, "target": 5, "reaction_ms": 400])
  #expect(
    try await gym.finishTurn()["responses"].elements.map { $0["reaction_ms"].int } == [321, nil])

  try await gym.send(.post, "session", drill([0, 1, 2, 3]).merging(["device": "demo:reflex"]))
  try await gym.pass(3.5)
  await gym.clock.run { await gym.simulator.setInRange(false, device: "demo:reflex") }
  try await gym.pass(2)
  #expect(try await gym.send(.get, "session").json["phase"].string == "reconnecting")
  await gym.clock.run { await gym.simulator.setInRange(true, device: "demo:reflex") }
  _ = try await gym.finishTurn()
  for (origin, steps) in [("real", 0), ("screen", 2), ("demo", 4)] {
    #expect(
      try await gym.send(.get, "results?origin=\(origin)").json["overall"]["steps"].int == steps)
  }
}

/// A class of three at a short random drill, whose turns follow each other. Nobody has begun.
private func openClass(in gym: Gym) async throws {
  let roster = try await gym.send(.post, "boxers", ["names": "Cy\nAna\nBo", "group": "Juniors"])
    .json
  let plan: JSON = ["kind": "random", "count": 8, "min_wait_ms": 1000, "max_wait_ms": 1000]
  try await gym.send(
    .post, "session",
    [
      "plan": plan, "athlete_ids": roster["groups"].elements[0]["athlete_ids"], "group": "Juniors",
      "changeover_s": 5, "starts_now": false,
    ])
}

extension JSON {
  fileprivate var statuses: [String?] { self["turns"].elements.map { $0["status"].string } }
}

@Test func turnsFollowByThemselvesPastASkippedBoxerToALateOne() async throws {
  let gym = try await Gym()
  try await openClass(in: gym)
  try await gym.send(.post, "session/turns/0")
  try await gym.send(.post, "session/turns/1/skip")
  for status in [200, 409] {
    #expect(try await gym.send(.post, "session/turns", ["athlete_id": 1]).status == status)
  }
  let state = try await gym.finishTurn()
  #expect(state.statuses == ["done", "skipped", "done", "done"])
  #expect(state["turns"].elements.map { $0["place"].int } == [1, nil, 1, 1])
  let seeds = try await gym.store.read { records in
    try (1...4).flatMap { try records.drillResults(of: $0, origin: .real) }.compactMap(\.seed)
  }
  #expect(Set(seeds).count == 3)

  try await gym.send(.delete, "session")
  let group = try await gym.send(.get, "boxers").json["groups"].elements[0]
  #expect(group["latest_class"]["plan"]["count"].int == 8 && group["name"].string == "Juniors")
  #expect(try await Gym(store: gym.store).send(.get, "session").json.members.isEmpty)
  var rows: [[String]] = []
  CSV.forEachRow(in: try await gym.send(.get, "export?everyone=1&rows=drills").bytes) {
    rows.append($0)
  }
  #expect(rows.count == 4 && rows[1][8...12] == ["8", "8", "0", "100", "250"])
}

@Test func aClassThatIsCutOffComesBackWithEveryFinishedStep() async throws {
  let gym = try await Gym()
  try await openClass(in: gym)
  try await gym.send(.post, "session/turns/0")
  // The first turn takes 11 s, and the second's lights come each second from 20 s.
  try await gym.pass(22.5)
  let later = try await Gym(store: gym.store)
  let state = try await later.send(.get, "session").json
  #expect(
    state.statuses == ["done", "stopped", "waiting"] && state["responses"].elements.count == 3)
  try await later.send(.post, "session/turns/1")
  #expect(try await later.finishTurn().statuses == ["done", "done", "done"])
}

@Test func aStrapIsRecordedThroughAClassAndAveragedInEachRound() async throws {
  let gym = try await Gym()
  let job = gym.clock.spawn(gym.service.run)
  try await gym.send(.post, "boxers", ["names": "Cy\nAna\nBo"])
  let plan: JSON = ["kind": "rounds", "rounds": 2, "round_s": 10, "rest_s": 10]
  try await gym.send(.post, "session", ["plan": plan, "athlete_ids": [3, 2, 4, 1]])
  // The rest lasts from 13 s to 23 s, and its pulse belongs to neither round.
  for (seconds, pulse) in [(15.0, 60.0), (6, 170), (20, 100)] {
    try await gym.pass(seconds)
    gym.straps.pulse.withLock { $0 = pulse }
  }
  let turns = try await gym.finishTurn()["turns"].elements
  #expect(turns.map { $0["heart_rate_bpm"].int } == [100, nil, nil, nil])
  #expect(
    turns.map { $0["strap_problem"].text.contains("same strap") } == [false, true, true, false])
  let result = try await gym.send(.get, "results?athlete_id=3").json["results"].elements[0]
  #expect(result["rounds"].elements.map { $0["heart_rate_bpm"].int } == [120, 170])
  job.cancel()
  await gym.clock.run { await job.value }

  let later = try await Gym(store: gym.store)
  let laterJob = later.clock.spawn(later.service.run)
  defer { laterJob.cancel() }
  try await later.send(.post, "session/turns/3")
  try await later.pass(2000)
  let calls = [gym, later].flatMap { $0.straps.calls.withLock { $0 } }
  #expect(calls == ["start Ana on own", "resume Ana", "finish Ana"])
}

@Test func stoppingATurnHoldsTheNextOneBack() async throws {
  let gym = try await Gym()
  try await openClass(in: gym)
  try await gym.send(.post, "session/turns/0")
  try await gym.pass(6)
  try await gym.send(.post, "session/stop")
  #expect(try await gym.finishTurn().statuses == ["stopped", "waiting", "waiting"])
}

@Test func aTurnThatNobodyTakesDoesNotCountAndHoldsTheClass() async throws {
  let gym = try await Gym()
  let wish: JSON = ["device": "screen", "athlete_ids": [1, 1], "changeover_s": 1]
  try await gym.send(.post, "session", drill([0, 1]).merging(wish))
  let state = try await gym.finishTurn()
  #expect(state.statuses == ["stopped", "waiting"] && state.text.contains("nothing was punched"))
  #expect(try await gym.send(.get, "ranking").json["boxers"].elements.isEmpty)
}

@Test func aRefusedDrillIsReportedAndNotSaved() async throws {
  let gym = try await Gym()
  try await gym.send(.post, "session", drill([5]))
  #expect(
    try await gym.finishTurn()["turns"].elements[0]["problem"].text.contains("needs 6 targets"))
  #expect(try await gym.send(.get, "results").json["origins"].elements.isEmpty)
}

@Test(arguments: [(0, 0), (1, 0), (2, nil)] as [(Int, Int?)])
func theWiringTestNamesTheSensorThatAnswers(target: Int, sensor: Int?) async {
  let clock = VirtualClock()
  let board = VirtualBoard(targetCount: 3, clock: clock) { flash, board in
    if let flash, flash.target < 2 { board.punch(0, .zero, afterFlash: flash.number) }
  }
  let answer = await clock.run {
    await board.sensorThatAnswers(target, within: .seconds(10), clock: clock)
  }
  #expect(answer == sensor)
}

@Test func aPathThatIsNoGPIOChipIsNamed() throws {
  let folder = try TemporaryFolder()
  let (absent, file) = (folder.path + "/gpiochip9", try folder.write([], to: "file"))
  #expect(throws: GPIOError.noChip(path: absent)) { try GPIOChip(path: absent) }
  #expect(throws: GPIOError.notAChip(path: file)) { try GPIOChip(path: file) }
}

@Test func theDefaultChipIsThatOfThePisHeader() {
  let oldPi5: [(String, String?)] = [
    ("/dev/gpiochip0", "gpio-brcmstb@107d508500"), ("/dev/gpiochip4", "pinctrl-rp1"),
  ]
  #expect(GPIOChip.headerChip(among: oldPi5) == "/dev/gpiochip4")
  #expect(
    GPIOChip.headerChip(among: [("/dev/gpiochip1", "gpio-sim"), ("/dev/gpiochip2", nil)])
      == "/dev/gpiochip0")
}
