import Testing
import Training
import WatthouseBasics
import WatthouseEndpoints
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport
import WatthouseWorkoutService

@Suite struct CoachEndpointsTests {
  private let client: HistoryClient
  private let router: Router

  init() async throws {
    client = try HistoryClient()
    router = Router(
      CoachEndpoints(store: client.store).routes + WorkoutEndpoints(store: client.store).routes)
    try await client.send(.patch, "/api/athletes/1", #"{"ftp_w":250,"day":"2020-01-01"}"#)
  }

  private func day(_ number: Int) -> String { CalendarDay.today.advanced(by: number).description }

  @discardableResult
  private func send(_ method: Route.Method, _ target: String, _ body: String = "") async throws
    -> JSON
  {
    try await router.send(method, target, body: Array(body.utf8)).json
  }

  @discardableResult
  private func makePlan(name: String = "Fondo") async throws -> JSON {
    try await send(
      .put, "/api/plan",
      #"{"event":"\#(day(30))","event_name":"\#(name)","minutes":[45,45,45,45,45,45,45]}"#)
  }

  private func entry(_ number: Int, of plan: JSON) -> JSON {
    plan["days"].elements.first { $0["day"].string == day(number) } ?? .null
  }

  @Test func todaysWorkoutIsAnOrdinaryOneAndRidingItMovesALevel() async throws {
    let today = try await send(.get, "/api/today?minutes=60")["today"]
    let id = try #require(today["workout_id"].string)
    #expect(try await send(.get, "/api/workouts/\(id)")["load"] == today["load"])

    let workout = try await WorkoutLibrary(client.store).workout(id: id)
    let samples = lappedSamples(
      workout.steps.map { (Int($0.seconds ?? 0), 250 * ($0.target?.start ?? 0)) })
    let ride = try await client.ride(samples, start: CalendarDay.today.localStart, workout: workout)
    let move = try await send(.get, "/api/activities/\(ride)/level")["move"]
    #expect(
      (move["before"].double, move["after"].double, move["held_fraction"].double) == (1, 3, 1))
    try await client.send(.patch, "/api/activities/\(ride)", #"{"perceived_effort":3}"#)
    #expect(try await send(.get, "/api/activities/\(ride)/level")["move"]["after"].double == 3.8)
    #expect(try await send(.get, "/api/today")["today"]["is_done"] == .bool(true))
  }

  @Test(arguments: ["cycling", "ergs", "heart_rate"])
  func aWorkoutHasOneLoadAndOnePictureForTheCoachAndInTheLibrary(area: String) async throws {
    try await client.send(.post, "/api/athletes", #"{"name":"New"}"#)
    try await client.send(.patch, "/api/athletes/2", #"{"areas":["\#(area)"]}"#)
    try await send(.put, "/api/plan?athlete_id=2", #"{"minutes":[0,60,0,60,0,90,60]}"#)
    var plan = JSON.null
    let pins = ["twenty-minute-test", "rowing-four-500s", "heart-rate-tempo", "coach.rowing-test"]
    for (number, id) in pins.enumerated() {
      plan = try await send(
        .put, "/api/plan/days/\(day(50 + number))?athlete_id=2",
        #"{"kind":"pinned","workout_id":"\#(id)"}"#)
    }
    let days = plan["days"].elements.filter {
      ($0["workout_id"].string ?? "ramp-test") != "ramp-test"
    }
    #expect(days.count > 30)
    for day in days {
      let id = try #require(day["workout_id"].string)
      let workout = try await send(.get, "/api/workouts/\(id)?athlete_id=2")
      #expect(workout["load"] == day["load"], "\(id)")
      #expect(workout["zone"] == day["zone"] || workout["zone"] == .null, "\(id)")
      #expect(workout["profile"] == day["profile"], "\(id)")
    }
  }

  @Test func aRowerWithNoThresholdHasOneGuessThatIsMarked() async throws {
    let guessed = try await send(.get, "/api/workouts/rowing-four-500s")
    #expect(guessed["ftp_w"].double == 140 && guessed["is_threshold_assumed"] == .bool(true))
    #expect(try await send(.get, "/api/workouts/ramp-test")["is_threshold_assumed"] == .bool(false))
    try await client.send(.post, "/api/athletes", #"{"name":"New"}"#)
    try await client.send(.patch, "/api/athletes/2", #"{"areas":["ergs"]}"#)
    // That is 140 W, to the nearest half second.
    #expect(try await send(.get, "/api/today?athlete_id=2")["threshold"].string == "2:15.5 /500 m")
  }

  @Test func theCoachsWorkoutIsAmongTheRecentOnesOnceItIsRidden() async throws {
    let id = try #require(try await send(.get, "/api/today")["today"]["workout_id"].string)
    let workout = try await WorkoutLibrary(client.store).workout(id: id)
    for _ in 0..<2 { try await client.ride(lappedSamples([(90, 150)]), workout: workout) }
    let recent = try await send(.get, "/api/workouts?order=ridden")["workouts"].elements
    #expect(recent.map(\.["id"].string) == [id])
    #expect(try await send(.get, "/api/workouts?order=ridden&min_load=200")["total"].double == 0)
  }

  @Test func aRideHasTheLoadOnTodayThatItsPageShows() async throws {
    // 13.48, which the page is given as 13.5 and shows as 14.
    try await client.add([(1200, 159)], on: day(0))
    #expect(
      try await send(.get, "/api/today")["today"]["done"].elements.first?["load"].double == 14)
    #expect(
      try await client.get("/api/progress")["sentence"].string?.hasPrefix("You have made a start")
        == true)
  }

  @Test func aWorkoutThatMovesNoLevelSaysWhy() async throws {
    let id = try #require(try await send(.get, "/api/today")["today"]["workout_id"].string)
    let workout = try await WorkoutLibrary(client.store).workout(id: id)
    let ride = try await client.ride(
      lappedSamples([(300, 150)]), start: CalendarDay.today.localStart, workout: workout)
    let change = try await send(.get, "/api/activities/\(ride)/level")
    #expect(change["move"] == .null)
    #expect(change["note"].string == "It lasted under 10 minutes, so it moves no level.")
  }

  @Test func todayAndProgressGiveTheSameFigures() async throws {
    for (number, form) in [(-1, -11.0), (0, -20.2)] {
      try await client.add([(3600, 250)], on: day(number))
      let (today, progress) = try await (send(.get, "/api/today"), client.get("/api/progress"))
      #expect(today["form"].double == form && progress["form"].double == form)
      #expect(today["fitness"] == progress["fitness"])
      #expect(today["form_name"] == progress["form_band"])
    }
  }

  @Test(arguments: [
    (#""perceived_effort":7"#, true), (#""perceived_effort":5"#, false),
    (#""average_power_w":205"#, true), (#""average_power_w":175"#, false),
    (#""average_power_w":175,"perceived_effort":8"#, true),
    (#""average_power_w":205,"perceived_effort":4"#, false),
  ])
  func aTypedRideIsHardByItsMeanOrByHowItFelt(figures: String, isHard: Bool) async throws {
    try await client.send(
      .post, "/api/activities",
      #"{"sport":"cycling","day":"\#(day(0))","duration_s":3600,\#(figures)}"#)
    let done = try await send(.get, "/api/today")["today"]["done"].elements
    #expect(done.map(\.["is_hard"]) == [.bool(isHard)])
  }

  @Test func illDaysTellWhatTheyReplaceAndWhatItCosts() async throws {
    let first = try await makePlan()
    let plan = try await send(
      .put, "/api/plan/days/\(day(0))", #"{"kind":"ill","until":"\#(day(20))"}"#)
    for number in 0...20 {
      #expect(entry(number, of: plan)["was"] == entry(number, of: first)["name"])
    }
    #expect(plan["last_fitness_was"] == entry(30, of: first)["fitness"])
  }

  @Test func anFTPChangesOnlyWhenItsOfferIsTaken() async throws {
    func offered() async throws -> Double? {
      try await send(.get, "/api/today")["ftp_offer"]["ftp_w"].double
    }
    func ftp() async throws -> Double? { try await client.get("/api/athletes/1")["ftp_w"].double }
    try await client.add([(1200, 280)], on: day(-5))
    #expect(try await offered() == 266)
    try await send(.post, "/api/today/ftp-offer", #"{"ftp_w":266,"accept":false}"#)
    #expect(try await offered() == nil)

    try await client.add([(1200, 300)], on: day(-2))
    let stale = try await send(.post, "/api/today/ftp-offer", #"{"ftp_w":266,"accept":true}"#)
    #expect(stale["error"].string?.hasPrefix("that FTP is no longer on offer") == true)
    #expect(try await ftp() == 250)
    try await send(.post, "/api/today/ftp-offer", #"{"ftp_w":285,"accept":true}"#)
    #expect(try await ftp() == 285)
    #expect(try await offered() == nil)
  }

  @Test func daysArePinnedSwappedSkippedAndGivenBack() async throws {
    let first = try await makePlan()
    try await send(
      .put, "/api/plan/days/\(day(1))", #"{"kind":"pinned","workout_id":"five-threes"}"#)
    try await send(.put, "/api/plan/days/\(day(2))", #"{"kind":"pinned","workout_id":"ramp-test"}"#)
    var plan = try await send(.post, "/api/plan/days/\(day(1))/move", #"{"to":"\#(day(2))"}"#)
    #expect(
      (entry(1, of: plan)["zone"].string, entry(2, of: plan)["zone"].string) == ("test", "vo2"))
    #expect(entry(2, of: plan)["warning"].string?.hasPrefix("Yesterday was hard") == true)

    try await send(.put, "/api/plan/days/\(day(3))", #"{"kind":"away","until":"\#(day(5))"}"#)
    plan = try await send(.post, "/api/plan/days/\(day(2))/move", #"{"to":"\#(day(5))"}"#)
    #expect(
      (2...5).map { entry($0, of: plan)["choice"].string } == ["moved", "away", "away", "pinned"])
    #expect(entry(2, of: plan)["moved_to"].string == day(5))
    #expect(entry(5, of: plan)["moved_from"].string == day(2))
    #expect(try await send(.delete, "/api/plan/days/\(day(0))?until=\(day(9))") == first)
  }

  @Test func aChangeThatCannotBeNamesItsCause() async throws {
    try await makePlan()
    let cases = [
      (day(-1), #"{"kind":"skipped"}"#, "\(day(-1)) is in the past"),
      (day(1), #"{"kind":"ill","until":"\#(day(400))"}"#, "\(day(400)) is over a year away"),
      (
        day(30), #"{"kind":"pinned","workout_id":"five-threes"}"#,
        "\(day(30)) is the day of the event"
      ),
      (day(1), #"{"kind":"pinned","route_id":77}"#, "there is no such route"),
      (day(1), #"{"kind":"pinned"}"#, "a pinned day needs"),
      ("2025-02-30", #"{"kind":"ill"}"#, "\"day\" must be a date"),
    ]
    for (day, body, cause) in cases {
      #expect(
        try await send(.put, "/api/plan/days/\(day)", body)["error"].string?.hasPrefix(cause)
          == true)
    }
  }

  @Test func aWorkoutFromIntervalsComesFirst() async throws {
    var scheduled = ScheduledWorkout(
      eventId: 7, day: .today, name: "From my coach", sport: .cycling)
    scheduled.workout = try await WorkoutLibrary(client.store).workout(id: "five-threes")
    try await client.store.write { [scheduled] in
      try $0.replaceScheduledWorkouts(with: [scheduled], athleteId: 1)
    }
    let today = try await send(.get, "/api/today")["today"]
    #expect((today["name"].string, today["event_id"].double) == ("From my coach", 7))
    #expect(try await send(.get, "/api/today?alternative=1")["today"]["zone"].string == "endurance")
  }

  @Test func theFeedKeepsTextAsTextInShortLines() async throws {
    try await makePlan(name: "Étape; 1,\\\\ " + String(repeating: "é", count: 60))
    let text = String(decoding: try await router.send(.get, "/api/plan.ics").bytes, as: UTF8.self)
    #expect(text.split(separator: "\r\n").allSatisfy { $0.utf8.count <= 75 })
    let lines = text.replacing("\r\n ", with: "").split(separator: "\r\n").map(String.init)
    #expect(lines.contains("SUMMARY:Étape\\; 1\\,\\\\ " + String(repeating: "é", count: 60)))
    #expect(lines.contains("DTSTART;VALUE=DATE:" + day(30).filter(\.isNumber)))
  }

  @Test func aPlanGoesWithItsAthlete() async throws {
    try await makePlan()
    try await send(.put, "/api/plan/days/\(day(1))", #"{"kind":"ill"}"#)
    try await client.send(.post, "/api/athletes", #"{"name":"Other"}"#)
    #expect(try await send(.get, "/api/plan?athlete_id=2")["plan"] == .null)
    try await client.send(.delete, "/api/athletes/1")
    let left = try await client.store.read { database in
      try database.plan(athleteId: 1) != nil
        || !database.dayChoices(athleteId: 1, days: .today...CalendarDay.today.advanced(by: 9))
          .isEmpty
    }
    #expect(!left)
  }
}
