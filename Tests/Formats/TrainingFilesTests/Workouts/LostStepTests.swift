import FIT
import Testing
import Training
import WatthouseTestSupport
import WatthouseTrainingFiles

/// No step vanishes: it is read, or there is a warning or a refusal.
@Suite struct LostStepTests {
  private func warnings(_ bytes: some Sequence<UInt8>, as name: String) throws -> [String] {
    var warnings: [String] = []
    _ = try Workout(fileBytes: Array(bytes), name: name) { warnings.append($0) }
    return warnings
  }

  @Test(arguments: ["•", "*", "+", "◦", "2.", "2)"])
  func aBulletStartsAStep(bullet: String) throws {
    let workout = try read("- 5m 50%\n\(bullet) Push 10m 80%\n\n\(bullet) Drink first", as: "a.txt")
    #expect(workout.seconds == 900 && workout.notes == "\(bullet) Drink first")
  }

  private static let steady = #"<SteadyState Duration="60" Power="1"/>"#
  private static let doubtful: [(text: String, name: String, warning: String?)] = [
    ("Warm up 10m 50%\n- 5m 90%", "a.txt", "line 1: \"Warm up 10m 50%\" is not ridden"),
    ("Main set 3x\n\n- 5m 90%", "a.txt", "line 1: \"Main set 3x\" repeats nothing"),
    ("Repeat 3 times\n- 5m 90%", "a.txt", "line 1: \"Repeat 3 times\" repeats nothing"),
    ("Do this 2x a week for 30m.\n\nWarm up\n- 5m 90%", "a.txt", nil),
    (zwo(steady + #"<Steady Duration="9"/>"#), "a.zwo", "line 2: <steady> is no block"),
    (zwo(steady + "<Repeat>\(steady)</Repeat>"), "a.zwo", "line 2: <repeat> is no block"),
    (
      zwo(#"<FreeRide Duration="9">"# + steady + "</FreeRide>"), "a.zwo",
      "line 2: <steadystate> is no"
    ),
    (zwo(steady, header: steady), "a.zwo", "line 1: <steadystate> is no block"),
    (zwo(#"<Ramp Duration="9" Powr="1"/>"#), "a.zwo", "line 2: <ramp> gives no power"),
    (
      zwo(#"<IntervalsT OnDuration="9" OffDuration="9" OnPower="1"/>"#), "a.zwo",
      "line 2: <intervalst> has no"
    ),
    (zwo(steady + #"<RestDay/><gameplayevent duration="5"/><note/>"#), "a.zwo", nil),
    (course("0 50\n1 50") + "2 60\n", "a.mrc", "points outside [COURSE DATA]"),
  ]

  @Test(arguments: doubtful.indices)
  func warnsOfWhatIsNotRidden(index: Int) throws {
    let (text, name, expected) = Self.doubtful[index]
    let found = try warnings(text.utf8, as: name).map { String($0.prefix(expected?.count ?? 99)) }
    #expect(found == (expected.map { [$0] } ?? []))
  }

  @Test func theColumnLineGivesTheUnitOfTime() throws {
    #expect(try read(course("0 50\n90 50", header: "SECONDS WATTS"), as: "a.erg").seconds == 90)
    #expect(
      refusal(of: course("0 50\n1 50", header: "HOURS WATTS"), as: "a.erg").contains("columns"))
  }

  private func fit(sport: Int, zone: Int = 2) -> [UInt8] {
    FITFile(messages: [
      FITMessage(.fileID) { $0[FITFileID.type] = 5 },
      FITMessage(.workout) { $0[FITWorkout.sport] = sport },
      FITMessage(.workoutStep) {
        $0[FITWorkoutStep.targetType] = 4
        $0[FITWorkoutStep.targetValue] = zone
      },
    ]).bytes
  }

  @Test(arguments: [(1, "running"), (5, "swimming")])
  func aRunOrASwimIsNotTakenForARide(sport: Int, name: String) {
    let error = errorThrown((any Error).self) {
      try Workout(fileBytes: fit(sport: sport), name: "a")
    }
    #expect(error.map { "\($0)" }?.contains("it is a \(name) workout") == true)
  }

  @Test func warnsOfAnotherSportOrAnUnknownZone() throws {
    let files = [fit(sport: 2), fit(sport: 47), fit(sport: 2, zone: 9)]
    #expect(try files.map { try warnings($0, as: "a").count } == [0, 1, 1])
  }
}
