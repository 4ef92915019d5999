import FIT
import Testing
import Training
import WatthouseTestSupport
import WatthouseTrainingFiles

private let blocks: [(String, [Step])] = [
  (
    #"<SteadyState Duration="299.99997" Power="0.30000001" Cadence="90"/>"#,
    [timed(300, .init(0.3, .ftp), rpm: 90...90)]
  ),
  (
    #"<steadystate DURATION="60" powerlow="0,5" PowerHigh="1"/>"#,
    [timed(60, .init(between: 0.5, and: 1, .ftp))]
  ),
  (
    #"<SteadyState Duration="60" Zone="2"/><SteadyState Duration="0"/>"#,
    [timed(60, .init(0.65, .ftp))]
  ),
  (#"<SteadyState Duration="60" Power="NaN"/><RestDay/><New/>"#, [timed(60, nil)]),
  (
    #"<Warmup Duration="60" PowerLow="0.7" PowerHigh="0.4"/>"#,
    [timed(60, .init(0.7, to: 0.4, .ftp))]
  ),
  (
    #"<Cooldown Duration="60" PowerLow="0.3" PowerHigh="0.7"/>"#,
    [timed(60, .init(0.7, to: 0.3, .ftp))]
  ),
  (
    #"<Freeride Duration="60" FlatRoad="1"/>"#, [Step(.time(seconds: 60), grade: Grade(percent: 0))]
  ),
  (
    #"<MaxEffort Duration="9"/><textevent timeoffset="4" message="R & R"/>"#,
    [timed(9, nil, cues: [.init("R & R", offsetSeconds: 4)])]
  ),
  (
    """
    <IntervalsT Repeat="2" OnDuration="30" OffDuration="20" PowerOnLow="1" PowerOnHigh="1"
      PowerOffZone="1" CadenceResting="80"><TextEvent timeoffset="50" message="Last"/></IntervalsT>
    """,
    [
      timed(30, .init(1, .ftp)), timed(20, .init(0.5, .ftp), rpm: 80...80),
      timed(30, .init(1, .ftp), cues: [.init("Last")]), timed(20, .init(0.5, .ftp), rpm: 80...80),
    ]
  ),
]

private let entityTrick = #"<!DOCTYPE workout_file [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>"#
private let refusals: [(String, String, String)] = [
  (zwo(#"<SteadyState Power="1"/>"#), "a.zwo", "a.zwo, line 2: this block has no Duration"),
  (zwo(#"<SteadyState Duration="1" Power="hard"/>"#), "a.zwo", "line 2: Power is \"hard\""),
  (zwo(#"<SteadyState Duration="1" Power="75"/>"#), "a.zwo", "0% to 1,000% of FTP"),
  (zwo(#"<IntervalsT Repeat="1e30" OnDuration="1" OffDuration="1"/>"#), "a.zwo", "10,000 steps"),
  (zwo(#"<FreeRide Duration="86401"/>"#), "a.zwo", "24 hours"),
  (zwo("", header: "<sportType>run</sportType>"), "a.zwo", "a running workout"),
  (zwo(""), "a.zwo", "no steps"),
  (
    entityTrick + zwo(#"<FreeRide Duration="1"/>"#, header: "<name>&b;</name>"), "a.zwo",
    "its own XML entities"
  ),
  (String(zwo(#"<FreeRide Duration="1"/>"#).dropLast(9)), "a.zwo", "a.zwo, line 3"),
  (course("0 50\n5 50\n4 60"), "a.mrc", "line 7: the time goes back"),
  (course("0 50\n5 x"), "a.mrc", "line 6: \"5 x\" is not minutes"),
  (course("0 50\n5 50", header: ""), "a.dat", "it has no unit"),
  (course("0 1 0", header: "DISTANCE GRADE WIND"), "a.erg", "a CRS course"),
  ("[COURSE DATA]\n0 100\n5 100\n5 2", "a.erg", "cut short"),
  ("", "a.fit", "a.fit: the file is empty"),
  ("hello", "a.fit", "not a workout"),
]

@Suite struct ReadingTests {
  @Test(arguments: blocks)
  func readsZWOBlocks(xml: String, steps: [Step]) throws {
    #expect(try read(zwo(xml), as: "a.zwo").steps == steps)
  }

  @Test func aFixedFTPGivesWatts() throws {
    let text = zwo(
      #"<SteadyState Duration="60" Power="0.495"/>"#, header: "<ftpOverride>242</ftpOverride>")
    #expect(try read(text, as: "a.zwo").steps == [timed(60, .init(120, .watts))])
  }

  @Test(arguments: ["0\tUp to 90", "0\tUp to 90\t10\textra", "0   Up to 90   10"])
  func readsACueWithTabsOrSpaces(line: String) throws {
    let workout = try read(course("0 50\n1 50") + "[COURSE TEXT]\n" + line, as: "a.mrc")
    #expect(workout.steps[0].cues == [Workout.Cue("Up to 90")])
  }

  @Test func readsTheCornersOfAGraph() throws {
    let text =
      course(
        "0.00\t50\n5 70\n; a comment\n5 LAP\n5,00   100%\n7.5 100",
        header: "FTP=300\n\nminutes percent")
      + "[COURSE TEXT]\n310\tHold it at 90\t10\n[END COURSE TEXT]"
    let workout = try read(text, as: "plans/Two steps.ERG")
    let hold = timed(150, .init(1, .ftp), cues: [.init("Hold it at 90", offsetSeconds: 10)])
    #expect(workout.steps == [timed(300, .init(0.5, to: 0.7, .ftp)), hold])
    #expect(workout.name == "Two steps")
  }

  @Test(arguments: [
    zwo(#"<SteadyState Duration="90" Power="0.5"><textevent message="Café"/></SteadyState>"#),
    course("0 50\n1.5 50") + "[COURSE TEXT]\n0\tCafé\t10\n", "Easy\n- Café 1.5m 50%\n",
  ])
  func readsAFileHoweverItWasSaved(text: String) throws {
    let forms: [[UInt8]] = [
      [0xEF, 0xBB, 0xBF] + text.replacing("\n", with: "\r\n").utf8,
      [0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0), 0] },
      text.replacing("\n", with: "\r").unicodeScalars.map { UInt8($0.value) },
      Array(("\n  " + text.replacing(".", with: ",")).utf8),
    ]
    for bytes in forms {
      let steps = try Workout(fileBytes: bytes, name: "wrong.fit").steps
      #expect(steps == [timed(90, .init(0.5, .ftp), cues: [.init("Café")])])
    }
  }

  @Test(arguments: refusals)
  func refusesWithTheFileAndTheLine(text: String, name: String, message: String) {
    #expect(refusal(of: text, as: name).contains(message))
  }

  /// Each row is a step's duration type and value, target type and value, and custom range.
  private func fit(_ rows: [[Int]], warn: (String) -> Void = { Issue.record("\($0)") }) throws
    -> Workout
  {
    let steps = rows.map { row in
      FITMessage(.workoutStep) { message in
        for (field, value) in row.enumerated() {
          message[FITField<Int>(UInt8(field + 1), .uint32)] = value
        }
      }
    }
    let file = FITFile(messages: [FITMessage(.fileID) { $0[FITFileID.type] = 5 }] + steps)
    return try Workout(fileBytes: file.bytes, name: "a.fit", warn: warn)
  }

  @Test func readsFITTargetsAndNestedRepeats() throws {
    let workout = try fit([
      [0, 60_000, 4, 0, 1200, 1250], [1, 50_000, 1, 0, 230, 240], [6, 1, 2, 2], [5, 0, 4, 4],
      [6, 0, 2, 2],
    ])
    let far = Step(.distance(metres: 500), target: .init(between: 130, and: 140, .beatsPerMinute))
    let loop = [
      timed(60, .init(between: 200, and: 250, .watts)), far, far,
      Step(.open(estimatedSeconds: nil), target: .init(0.98, .ftp)),
    ]
    #expect(workout.steps == loop + loop)
    #expect(workout.json["duration_s"].int == 120)
  }

  @Test func readsAFITStepThatEndsOnCalories() throws {
    let workout = try fit([[4, 100, 2]]) { _ in }
    #expect(workout.steps == [Step(.energy(kilocalories: 100))])
  }

  @Test func warnsOfWhatAFITWorkoutAsksForAndLoses() throws {
    let (grade, resistance, speed) = (
      [0, 1000, 5, 0, 4, 6], [0, 1000, 6, 3], [0, 1000, 0, 0, 9000]
    )
    let (noSpeed, untilHeartRate, repeatUntilTime) = (
      [0, 1000, 0, 0, 0, 0], [2, 220, 2], [7, 0, 2, 9]
    )
    var warnings: [String] = []
    let workout = try fit([noSpeed, grade, resistance, speed, untilHeartRate, repeatUntilTime]) {
      warnings.append($0)
    }
    #expect(
      workout.steps == [Step](repeating: timed(1, nil), count: 4) + [
        Step(.open(estimatedSeconds: nil))
      ])
    #expect(
      warnings == [
        "step 2 and 2 more: a grade, resistance or speed target, or an unknown zone, is left out",
        "step 5: an end on heart rate, power or the like becomes an end when you skip",
        "step 6: a repeat until some condition is ridden once",
      ])
  }

  @Test(arguments: [[6, 1, 2, 2], [6, 0, 2, 4_000_000_000]])
  func refusesAFITRepeatThatNeverEnds(row: [Int]) {
    let error = errorThrown((any Error).self) { try fit([[0, 1000, 2], row]) }
    #expect(error.map { "\($0)".hasPrefix("a.fit: step 2: ") } == true)
  }
}
