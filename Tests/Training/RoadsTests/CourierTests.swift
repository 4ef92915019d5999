import Testing
import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseTestSupport

@Suite struct CourierTests {
  @Test(arguments: [(1, 90.0), (2, 200), (3, 400), (4, 120), (5, 250), (6, 160)])
  func theSuggestedPowerIsJustEnoughForAnyoneHandsOff(seed: Int, ftp: Double) throws {
    var player = try Player(seed: seed, jobs: 3, ftp: ftp)
    player.finish(taking: seed % 3)
    #expect(player.course.isFinished && player.course.json["streak"].int == 3)
    #expect(player.course.record.medal == Medal.allCases[seed % 3])
    let spare = player.course.record.deliveries.compactMap { $0.json["spare_s"].double }
    #expect(spare.allSatisfy { $0 < 20 } && player.messages.last?.hasPrefix("Shift over") == true)
  }

  @Test(arguments: [(Difficulty.easy, 1), (.normal, 0)])
  func anEasyRideIsInTimeOnlyOnEasy(difficulty: Difficulty, onTime: Int) throws {
    var player = try Player(seed: 4, jobs: 1, options: .init(difficulty: difficulty))
    let watts = try Player(seed: 4, jobs: 1).course.json["offers"].elements[2]["suggested_w"].double
    player.finish(taking: 2, effort: 0.81 * (watts ?? 0) / 200)
    #expect(player.course.earnings.onTime == onTime)
  }

  @Test func fartherJobsAskMoreAndPayMore() throws {
    var (metres, fares) = ([0.0, 0, 0], [0, 0, 0])
    for seed in 1...6 {
      let offers = try Player(seed: seed, jobs: 1).course.json["offers"].elements
      #expect(Set(offers.map { $0["kind"] }).count == 3)
      for (index, offer) in offers.enumerated() {
        metres[index] += offer["distance_m"].double ?? 0
        fares[index] += offer["fare"].int ?? 0
      }
    }
    #expect(metres == metres.sorted() && fares[0] * 3 < fares[1] * 2 && fares[1] * 4 < fares[2] * 3)
  }

  @Test func theHandlebarChoosesAJobAndThenSteers() throws {
    var player = try Player(seed: 1, jobs: 1)
    for choice in ["right", "right", "straight", "left"] { player.course.steer(choice) }
    let status = player.course.json
    #expect(status["offers"].elements.map { $0["selected"].bool } == [false, false, true])
    #expect(status["choosing"].bool == false && status["leg"]["stars"].int == 3)
  }

  @Test func ridingHarderEarnsATipAndLeavesTheRivalBehind() throws {
    var (steady, keen) = (try Player.carrying("plain"), try Player.carrying("plain"))
    for _ in 0..<40 { keen.rideASecond(effort: 1.7) }
    #expect(keen.course.json["rival"]["gap_s"].double ?? 0 < -5)
    #expect(
      keen.course.json["leg"]["needed_w"].double ?? 999 < keen.course.suggestedPower?.watts ?? 0)
    steady.finish()
    keen.finish(effort: 1.7)
    #expect(keen.pay["Tip"] ?? 0 > steady.pay["Tip"] ?? 0)
  }

  @Test func aFragileParcelBreaksUnderASprint() throws {
    var player = try Player.carrying("fragile")
    for _ in 0..<20 { player.rideASecond(effort: 1.6) }
    #expect(player.course.json["leg"]["condition_percent"].double ?? 100 < 85)
    for _ in 0..<45 { player.rideASecond(effort: 0) }
    #expect(player.messages.contains { $0.hasPrefix("The parcel broke") })
  }

  @Test func aHeavyParcelLoadsTheTrainer() throws {
    let course = try Player.carrying("heavy").course
    #expect(abs(course.trainerGrade.percent - course.grade.percent - 2) < 1e-9)
  }

  @Test func aHotParcelsPayFalls() throws {
    var player = try Player.carrying("hot")
    let leg = player.course.json["leg"]
    for _ in 0..<30 { player.rideASecond() }
    #expect(leg["pay"].int == leg["fare"].int.map { $0 * 3 })
    #expect(player.course.json["leg"]["pay"].int ?? 999 < leg["pay"].int ?? 0)
  }

  @Test func severalDropsAreOneJob() throws {
    var player = try Player.carrying("multi")
    player.finish()
    #expect(
      player.messages.count { $0.hasPrefix("Drop") } == 2 && player.course.earnings.onTime == 1)
  }

  @Test func unriddenStreetsPayMore() throws {
    var (fresh, known) = (
      try Player.carrying("plain"), try Player.carrying("plain", ridden: Set(0..<2000))
    )
    fresh.finish()
    known.finish()
    #expect(fresh.pay["New streets"] ?? 0 > 0 && known.pay["New streets"] == nil)
  }

  @Test func findingTheWayWithoutTheGuidePaysMore() throws {
    var guided = try Player.carrying("plain")
    var unguided = try Player(seed: guided.course.seed, jobs: 1, options: .init(guide: false))
    #expect(unguided.course.json["leg"]["way_m"] == .array([]))
    guided = try Player(seed: guided.course.seed, jobs: 1)
    while !guided.course.record.isComplete {
      let turn = guided.course.json["junction"]["turns"].elements.first {
        $0["selected"].bool == true
      }
      unguided.course.steer(turn?["id"].string ?? "")
      guided.rideASecond()
      unguided.rideASecond()
    }
    #expect(unguided.pay["No guide"] ?? 0 > 0 && guided.pay["No guide"] == nil)
  }

  @Test func aLostParcelCostsAFineAndTheCoolDownIsShort() throws {
    var player = try Player(seed: 6, jobs: 2)
    while player.course.earnings.onTime == 0 || player.course.suggestedPower?.watts == 110 {
      player.rideASecond()
    }
    let score = player.course.earnings.score
    while !player.course.record.isComplete { player.rideASecond(effort: 0.05) }
    #expect(player.course.earnings.score < score && player.course.json["streak"].int == 0)
    #expect(player.course.json["leg"]["left_s"].double ?? 999 <= 120)
  }

  @Test func aShiftEndsEvenIfNobodySteers() throws {
    var player = try Player(seed: 6, jobs: 2, options: .init(autoFollow: false))
    player.finish()
    #expect(player.course.isFinished && player.course.earnings.score == 0)
  }

  @Test func noTwoTurnsHaveTheSameLabel() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -200], [0, 0]])
    for end in [[-200.0, 40], [-200, -40], [0, 200], [120, 200]] {
      sketch.street("Spoke", [[0, 0], end])
    }
    let labels = try sketch.roam().json["junction"]["turns"].elements.map { $0["label"].string }
    #expect(labels == ["Left 1", "Left 2", "Straight on", "Bear right"])
  }

  /// Scores and ridden streets are stored, so neither the town nor a seed's jobs may change.
  @Test(arguments: [150.0, 300])
  func aSeedAlwaysGivesTheSameJobs(ftp: Double) throws {
    var player = try Player(seed: 7, jobs: 2, ftp: ftp)
    player.finish()
    let addresses = player.course.record.deliveries.map { $0.json["address"].string }
    #expect(addresses == ["Noodle Bar, 20 Willow Road", "52 Tandem Road"])
    #expect(town.city.streetMetres.rounded() == 65_029)
  }

  /// With a long effort and sprints, as a trainer in ERG mode would ride them.
  @Test(arguments: 1...3)
  func aWorkoutsEffortsAreDeliveredByRidingIt(seed: Int) throws {
    let steps: [(Double, Double)] = [
      (60, 0.5), (300, 0.95), (200, 1.05), (40, 0.5), (30, 1.5), (30, 0.4), (90, 1.1),
    ]
    func workout(_ steps: [(Double, Double)]) throws -> Workout {
      try Workout(
        name: "W", steps: steps.map { .init(.time(seconds: $0), target: .init($1, .ftp)) })
    }
    let ftp = Power(watts: 220)
    var course = try CourierCourse(
      city: town.city, seed: seed, jobs: 6, workout: workout(steps), ftp: ftp,
      mass: Mass(kilograms: 75))
    var (rest, speed) = (steps, Speed(metresPerSecond: 0))
    while let (_, effort) = rest.first {
      let power = Power(watts: effort * 220)
      speed = RoadPhysics().speed(
        after: .milliseconds(250), from: speed, at: power, on: course.rollingGrade)
      course.observe(
        CourseInput(watts: power.watts, workout: WorkoutOutlook(try workout(rest), ftp: ftp)))
      _ = course.advance(by: Distance(metres: speed.metresPerSecond / 4), over: .milliseconds(250))
      rest[0].0 -= 0.25
      if rest[0].0 <= 0 { rest.removeFirst() }
    }
    let record = course.record
    #expect(
      record.jobs == 3 && record.earnings.onTime == 3 && record.medal == .gold && !course.isFinished
    )
    #expect(record.deliveries.allSatisfy { $0.json["spare_s"].double ?? 99 < 30 })
  }

  @Test func theFirstReleasesJournalCarriesOn() throws {
    let player = try Player(
      seed: 1, jobs: 3, progress: saved(["leg": 3, "score": 120, "on_time": 1]))
    #expect(player.course.earnings.score == 120 && player.course.json["leg"]["job"].int == 2)
  }

  @Test func resumesExactly() throws {
    var player = try Player(seed: 8, jobs: 2)
    while !player.course.isFinished {
      for _ in 0..<97 { player.rideASecond() }
      let saved = try JSON.decode(
        CourseProgress.self, from: JSON.encode(player.course.progress).utf8)
      var resumed = try Player(seed: 8, jobs: 2, progress: saved)
      resumed.speed = player.speed
      resumed.rideASecond()
      player.rideASecond()
      #expect(resumed.course.progress == player.course.progress)
    }
  }

  /// Progress as a journal holds it.
  private func saved(_ json: JSON) throws -> CourseProgress {
    try JSON.decode(CourseProgress.self, from: json.bytes)
  }

  @Test func nonsenseForProgressStartsAfresh() throws {
    let nonsense = try saved([
      "path": [1 << 40, -1], "offset_m": 1e300, "new_edges": "zzzzzzzzzzzz.?",
    ])
    let player = try Player(seed: 1, jobs: 1, progress: nonsense)
    let fresh = try Player(seed: 1, jobs: 1)
    #expect(player.course.json == fresh.course.json)
  }

  @Test func aJunctionThatComesWithNoWarningIsPickedForTheRider() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -200], [0, 0]])
    sketch.street("Stub", [[0, 0], [-3, 0]])
    sketch.street("East", [[0, 0], [200, 0]])
    let city = try BuiltCity(sketch.map).city
    for seed in 1...4 {
      var player = try Player(
        city, seed: seed, jobs: 1, options: .init(autoFollow: false),
        progress: saved(["path": [0], "offset_m": 150]))
      player.course.steer("job:1")
      player.course.steer("left")
      player.course.ride(51)
      let turns = player.course.json["junction"]["turns"].elements
      #expect(
        player.course.street == "Stub" && turns.allSatisfy { $0["selected"] == $0["suggested"] })
    }
  }

  @Test func aLongWayIsNeverASprint() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -4000], [0, 0]])
    sketch.street("North", [[0, 0], [0, 4000]])
    let city = try BuiltCity(sketch.map).city
    let offers = try Player(city, seed: 1, jobs: 1).course.json["offers"].elements
    #expect(offers.map { $0["suggested_w"].double } == [170, 170, 170])
  }

  /// Tangles of short, long, one-way and dead-end streets, which are worse than any real town.
  @Test(arguments: 1...25)
  func everyJobCanBeReachedOnAnyMap(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    var sketch = Sketch()
    let steps: [Double] = [0, 8, 30, 130, 145, 260]
    sketch.street("High Street", [[0, 0], [0, 130], [0, 260]])
    for index in 0..<40 {
      let (x, y) = (random.int(0...4), random.int(0...4))
      let ends = [
        [steps[x], steps[y]], [steps[x + random.int(0...1)], steps[y + random.int(0...1)]],
      ]
      sketch.street(
        "Street \(index)", random.int(0...1) == 0 ? ends : ends.reversed(),
        oneWay: random.int(0...2) == 0)
    }
    var player = try Player(BuiltCity(sketch.map).city, seed: seed, jobs: 2)
    player.finish(taking: seed % 3)
    #expect(player.course.isFinished && player.course.earnings.onTime == 2)
  }
}
