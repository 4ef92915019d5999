import FitnessUnits
import Testing
import WatthouseBasics
import WatthouseTestSupport

@testable import Training

/// A rower with no Concept2 monitor, which sends a pace and whole metres once a second.
private func row(
  _ steps: [Workout.Step]?, stoppingAt stop: Range<Int> = 0..<0, speed: (Int) -> Double
) throws
  -> Ride
{
  let workout = try steps.map { try Workout(name: "", steps: $0) }
  var ride = Ride(RideSetup(workout: workout, ftp: Power(watts: 200)))
  _ = ride.handle(.device("rower", kinds: [.rower], capabilities: .init()), at: .zero)
  var metres = 0.0
  for second in 0...2000 where ride.state != .ended {
    let (isStill, moved) = (stop.contains(second), stop.contains(second) ? 0 : speed(second))
    var readings = Readings()
    readings.speed = Speed(metresPerSecond: moved)
    readings.strokeRate = Cadence(perMinute: isStill ? 0 : 24)
    readings.distance = Distance(metres: metres.rounded(.down))
    _ = ride.handle(.readings(readings, from: "rower"), at: .seconds(second))
    metres += moved
  }
  return ride
}

extension ErgLog {
  fileprivate var figures: [Double] { splits.flatMap { [$0.seconds, $0.metres] } }
}

@Test func aPlainRowerGetsSplitsAndAPowerFromItsPace() throws {
  let ride = try row([.init(.distance(metres: 2000))]) { _ in 500.0 / 120 }
  let erg = try #require(ride.ergRecord)
  let (metres, ranked) = (erg.splits.map(\.metres), erg.rankedPieces.map(\.length))
  #expect(metres == [500, 500, 500, 500])
  #expect(abs(erg.workSeconds - 480) < 0.6)
  #expect(ranked == [.metres(2000)])
  #expect(erg.strokes == 192)
  #expect(abs(try #require(ride.totals.watts.value) - 202.5) < 1)
  // 300 + 3.44 × 202.5 kcal an hour, for 8 minutes.
  #expect(erg.kilocalories == 133)
}

@Test(arguments: 1...12 as ClosedRange<UInt64>)
func workedOutIntervalsAreExactWhateverThePace(seed: UInt64) throws {
  var random = SeededRandom(seed: seed)
  let speeds = (0...2000).map { _ in Double(random.int(300...500)) / 100 }
  let (metres, seconds) = (Double(random.int(50...200)), Double(random.int(10...40)))
  let rest = Workout.Step(.time(seconds: 10), role: .rest)
  let far = Workout.Step(.distance(metres: metres))
  let erg = try #require(
    try row([far, rest, .init(.time(seconds: seconds)), far, far]) { speeds[$0] }.ergRecord)
  let (rests, lengths) = (erg.splits.map(\.restSeconds), erg.splits.map(\.metres))
  try #require(rests == [10, 0, 0, 0])
  #expect(erg.splits[1].seconds == seconds)
  #expect([lengths[0], lengths[2], lengths[3]] == [metres, metres, metres])
}

/// The packets of a real monitor in an interval's change: its word can come first or last.
@Test(arguments: [true, false])
func anIntervalIsLoggedOnceWhicheverComesFirst(isSplitFirst: Bool) {
  var (tracker, log, state) = (MonitorTracker(), ErgLog(), MonitorState())
  (state.hasIntervals, state.phase, state.length) = (true, .working, .metres(250))
  func send(_ seconds: Double, _ metres: Double, earlier: Double) {
    (state.seconds, state.metres, state.earlierMetres) = (seconds, metres, earlier)
    tracker.take(state, afterDropOut: false, into: &log)
  }
  let split = MonitorState.Split(number: 1, seconds: 65.4, metres: 250)
  send(1.17, 4.2, earlier: 0)
  send(65.34, 249.8, earlier: 0)
  if isSplitFirst { state.lastSplit = split }
  send(65.34, 249.8, earlier: 0)
  send(0.18, 0, earlier: 250)
  state.lastSplit = split
  send(9.29, 3.9, earlier: 250)
  #expect(log.figures == [65.4, 250])
  #expect(tracker.interval == 1)
  #expect(abs(tracker.metres - 253.9) < 0.01)
  #expect(log.open.seconds == 9.29)
}

@Test func splitsThatADropOutHidBecomeOne() {
  var (tracker, log, state) = (MonitorTracker(), ErgLog(), MonitorState())
  state.phase = .working
  for (seconds, metres) in [(1.0, 4.0), (100, 400), (375.2, 1501)] {
    (state.seconds, state.metres) = (seconds, metres)
    tracker.take(state, afterDropOut: false, into: &log)
  }
  state.lastSplit = MonitorState.Split(number: 3, seconds: 124, metres: 500)
  (state.lastSplit!.endSeconds, state.lastSplit!.endMetres) = (375, 1500)
  tracker.take(state, afterDropOut: false, into: &log)
  #expect(log.figures == [251, 1000, 124, 500])
}

@Test func aPieceWithAPauseIsNoBest() throws {
  let ride = try row([.init(.distance(metres: 500))], stoppingAt: 40..<60) { _ in 4 }
  let erg = try #require(ride.ergRecord)
  #expect(erg.workMetres == 500)
  #expect(erg.rankedPieces.isEmpty)
}

@Test func aWarmUpsLatePacketsDoNotCountTowardsThePiece() throws {
  let workout = try Workout(name: "", steps: [.init(.distance(metres: 2000))])
  var ride = Ride(RideSetup(workout: workout, ftp: Power(watts: 200)))
  _ = ride.handle(
    .device("pm5", kinds: [.rower], capabilities: .init(), takesWorkouts: true), at: .zero)
  _ = ride.handle(.command(.monitorAnswered(problem: nil)), at: .zero)
  func send(seconds: Double, metres: Double, length: ErgLength?) {
    var (readings, monitor) = (Readings(), MonitorState())
    (monitor.phase, monitor.length) = (.working, length)
    (monitor.seconds, monitor.metres) = (seconds, metres)
    (readings.monitor, readings.speed) = (monitor, Speed(metresPerSecond: 4))
    _ = ride.handle(.readings(readings, from: "pm5"), at: .seconds(1))
  }
  send(seconds: 470, metres: 1773, length: nil)
  #expect(ride.state == .waiting)
  send(seconds: 2.5, metres: 9, length: .metres(2000))
  #expect(ride.status.erg?.monitor == .inStep)
  #expect(ride.status.workout?.stepRemainingMetres == 1991)
}

@Test func aMonitorSaysThatItIsOnASkiErg() {
  var ride = Ride(RideSetup(ftp: Power(watts: 200)))
  _ = ride.handle(.device("pm5", kinds: [.rower], capabilities: .init(), name: "PM5 4"), at: .zero)
  var readings = Readings()
  readings.monitor = MonitorState()
  readings.monitor?.isSkiErg = true
  _ = ride.handle(.readings(readings, from: "pm5"), at: .zero)
  #expect(ride.discipline == .skiErg)
}

@Test func bestsAreKeptByTheSeasonFromTheFirstOfMay() throws {
  func result(_ day: String, _ seconds: Double) throws -> ErgResult {
    ErgResult(
      activityId: day, day: try #require(CalendarDay(day)), discipline: .rower,
      length: .metres(2000), seconds: seconds, metres: 2000)
  }
  let results = try [
    result("2024-04-30", 420), result("2024-05-01", 430), result("2025-04-30", 430),
    result("2025-05-01", 419.9),
  ]
  #expect(results.map(\.day.ergSeason) == [2023, 2024, 2024, 2025])
  let scopes = results.map { results.bestsSet(by: $0.activityId).first?.scope }
  #expect(scopes == [.allTime, .season, nil, .allTime])
  let pace = Array(results.prefix(3)).twoKPace(on: .rower, today: results[3].day)
  #expect(pace == 107.5)
}

@Test func aPieceIsAWorkoutWithPacesFromTheTwoK() throws {
  let json = #"{"distance_m":1000,"count":4,"rest_s":180,"two_k_offset_s":5}"#
  let workout = try JSON.decode(Piece.self, from: json.utf8).workout()
    .resolving(twoKPace: 105, on: .rower)
  #expect(workout.name == "4 × 1,000 m" && workout.steps.count == 7 && workout.sport == .rowing)
  #expect(workout.steps[6].target == .init(110, .pace))
  let plan = try MonitorPlan(workout.steps, from: 0, ftp: Power(watts: 200))
  #expect(plan.intervals.map(\.restSeconds) == [180, 180, 180, 0])
}

@Test(arguments: [
  ("{}", "needs one of"), (#"{"distance_m":500,"duration_s":60}"#, "needs one of"),
  (#"{"distance_m":99}"#, "distance_m"), (#"{"duration_s":60,"count":51}"#, "count"),
  (#"{"duration_s":60,"rest_s":596}"#, "rest_s"),
  (#"{"energy_kcal":5,"discipline":"road_bike"}"#, "discipline"),
])
func aBadPieceIsRefusedByItsKey(json: String, words: String) {
  let read = Result { try JSON.decode(Piece.self, from: json.utf8) }
  #expect("\(read)".hasPrefix("failure") && "\(read)".contains(words))
}

@Test func anEarlierPieceIsRacedSplitBySplit() throws {
  let splits = [100.0, 125].map { (seconds: Double) -> ErgSplit in
    var split = ErgSplit()
    (split.seconds, split.metres) = (seconds, 500)
    return split
  }
  let race = try ErgRace(
    name: "", record: ErgRecord(.rower, source: .monitor, splits: splits), workout: nil)
  let standing = race.standing(seconds: 125, metres: 608, interval: nil, paceMetres: 500)
  #expect(standing.metres == 600 && standing.gapSeconds == 2)
  let boat = try ErgRace(paceSeconds: 125).standing(
    seconds: 10, metres: 70, interval: 3, paceMetres: 1000)
  #expect(boat.gapMetres == -10)
}

@Test func timesReadAsOnAMonitor() {
  let texts = [59.96, 425.3, 3723.4].map { (seconds: Double) in seconds.clockText(places: 1) }
  #expect(texts == ["1:00.0", "7:05.3", "1:02:03.4"])
}

@Test(arguments: [true, false])
func anIntervalIsAnEstimateUntilTheMonitorStatesIt(isStated: Bool) {
  var (tracker, log, state) = (MonitorTracker(), ErgLog(), MonitorState())
  (state.hasIntervals, state.length) = (true, .metres(1000))
  func send(_ phase: MonitorState.Phase, _ seconds: Double, _ metres: Double, earlier: Double) {
    (state.phase, state.seconds, state.metres) = (phase, seconds, metres)
    state.earlierMetres = earlier
    tracker.take(state, afterDropOut: false, into: &log)
  }
  send(.working, 1, 4, earlier: 0)
  send(.working, 192, 960, earlier: 0)
  send(.resting, 230, 1012, earlier: 1012)
  #expect(log.splits.map(\.restMetres) == [12])
  if isStated { state.lastSplit = MonitorState.Split(number: 1, seconds: 199.2, metres: 1000) }
  send(.working, 9, 40, earlier: 1012)
  #expect(log.figures == [isStated ? 199.2 : 200, 1000])
  let json = ErgRecord(.rower, source: .monitor, splits: log.splits).json
  #expect(json["is_from_monitor"].bool == isStated)
  #expect(json["splits"].elements[0]["is_estimated"].bool == (isStated ? nil : true))
  #expect(json["splits_warning"].string?.contains("interval 1") == (isStated ? nil : true))
}

@Test(
  arguments: [(495.0, [505.0, 500]), (400, [600, 500]), (100, [400, 500, 500])]
    as [(Double, [Double])])
func aRowThatIsJoinedUnderWayHasNoTinySplitAndSetsNoBest(joinedAt: Double, lengths: [Double]) {
  var (tracker, log, state) = (MonitorTracker(), ErgLog(), MonitorState())
  state.phase = .working
  for metres in stride(from: joinedAt, through: 1500, by: 5) {
    (state.seconds, state.metres) = (metres / 5, metres)
    if Int(metres).isMultiple(of: 500) {
      var split = MonitorState.Split(number: Int(metres) / 500, seconds: 100, metres: 500)
      (split.endSeconds, split.endMetres) = (state.seconds, metres)
      state.lastSplit = split
    }
    tracker.take(state, afterDropOut: false, into: &log)
  }
  let expected = lengths.flatMap { [$0 / 5, $0] }
  #expect(log.figures == expected)
  #expect(log.pausedPieces == [0])
}
