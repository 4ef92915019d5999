import Testing
import Training
import WatthouseTrainingFiles

private let lines: [(String, Step)] = [
  ("1h2m30s 75%", timed(3750, .init(0.75, .ftp))),
  ("1m30 220w", timed(90, .init(220, .watts))),
  ("1’30” 200-240W 90-100rpm", timed(90, .init(between: 200, and: 240, .watts), rpm: 90...100)),
  (
    "2,5 min @ 95% - 105% FTP, 90 rpm",
    timed(150, .init(between: 0.95, and: 1.05, .ftp), rpm: 90...90)
  ),
  ("8m RAMP 70–45%", timed(480, .init(0.7, to: 0.45, .ftp))),
  ("ramp 8m Z1-Z2", timed(480, .init(0.5, to: 0.65, .ftp))),
  ("Z4 30\"", timed(30, .init(0.98, .ftp))),
  ("5' 70% HR", timed(300, .init(0.7, .maximumHeartRate))),
  ("5:00 95% LTHR", timed(300, .init(0.95, .thresholdHeartRate))),
  ("5m Z2 HR", timed(300, .init(between: 0.68, and: 0.83, .thresholdHeartRate))),
  ("5m freeride", timed(300, nil)),
  ("Rest 2m", timed(120, nil, role: .rest, cues: [.init("Rest")])),
  ("Set 2: push 4m 1w", timed(240, .init(1, .watts), cues: [.init("Set 2: push")])),
  (
    "Go 20^ 10s left <!> 30s",
    timed(30, nil, cues: [.init("Go"), .init("10s left", offsetSeconds: 20)])
  ),
  (
    "500mtr 1:55/500m 28spm",
    Step(.distance(metres: 500), target: .init(115, .pace), cadence: 28...28)
  ),
  ("2k", Step(.distance(metres: 2000))),
  ("2000m", Step(.distance(metres: 2000))),
  ("500m 2k+5", Step(.distance(metres: 500), target: .init(5, .twoKOffset))),
  ("1k 2k-2-2k+2", Step(.distance(metres: 1000), target: .init(between: -2, and: 2, .twoKOffset))),
  ("1m 2k pace", timed(60, .init(0, .twoKOffset))),
  ("20 cal", Step(.energy(kilocalories: 20))),
  ("4k 2:00/1000m", Step(.distance(metres: 4000), target: .init(120, .bikeErgPace))),
  ("Like a 5k 8m 90%", timed(480, .init(0.9, .ftp), cues: [.init("Like a 5k")])),
  ("2km 5:00/km Pace", Step(.distance(metres: 2000), target: .init(150, .pace))),
  ("Press lap 10m 50%", Step(.open(estimatedSeconds: 600), target: .init(0.5, .ftp))),
  ("3m 315w - 330w 90rpm - 95rpm", timed(180, .init(between: 315, and: 330, .watts), rpm: 90...95)),
  ("5m 75% 80% HR", timed(300, .init(0.75, .ftp), cues: [.init("80% HR")])),
  ("5m 80% HR 75%", timed(300, .init(0.75, .ftp), cues: [.init("80% HR")])),
  ("1m Z6 HR", timed(60, .init(between: 1.05, and: 1.11, .thresholdHeartRate))),
  ("2m 88% VO2 prep", timed(120, .init(0.88, .ftp), cues: [.init("VO2 prep")])),
  ("Norwegian 4x4 4m 1w", timed(240, .init(1, .watts), cues: [.init("Norwegian 4x4")])),
  ("1m slope -2.5%", Step(.time(seconds: 60), grade: Grade(percent: -2.5))),
]

@Suite struct TextTests {
  @Test(arguments: lines)
  func readsAStepAndWritesItBack(line: String, step: Step) throws {
    let workout = try WorkoutText("- " + line).workout
    #expect(workout.steps == [step])
    #expect(try WorkoutText(WorkoutText.write(workout, withName: true)).workout == workout)
  }

  @Test func aRepeatRunsToTheBlankLine() throws {
    let text = try WorkoutText(
      """
      Do this 2x a week.

      Warm up
      - 8m ramp 45-70% 90rpm

      Main set 3x
      - Push 4m 100-110%
      - 2m30s 55%

      - 5m freeride
      """)
    #expect(text.workout.seconds == 1950 && text.workout.notes == "Do this 2x a week.")
    #expect(text.lineNumbers == [4, 7, 8, 7, 8, 7, 8, 10])
  }

  static let wordySteps = "9000x\n- \(String(repeating: "word ", count: 100)) 1s"

  @Test(arguments: [
    ("- 10m 90", "line 1: \"90\" is not a target"),
    ("- 1m\n- 90%", "line 2: this step has no length"),
    ("- 1m\n10m 90%\n- 1m", "line 2: a step starts with a dash"),
    ("- 1m 90% 200w", "two targets"),
    ("- 0s 50%", "its time must be more than 0"),
    ("- 1m 60% MMP 5m", "the author's own"),
    ("- 1m Z9", "Z1 to Z7"),
    ("- 120m 1:55/500m", "write 120mtr"),
    ("2x\n- 1m\n3x\n- 1m", "line 3: repeats do not nest"),
    ("- 1m\n\n4x\n\n- 1m", "line 3: this repeat has no steps"),
    ("99999999999999999999x\n- 1s", "line 1: the workout has more than 10,000 steps"),
    ("25x\n- 1h", "line 1: the workout lasts more than 24 hours"),
    (TextTests.wordySteps, "2 MB of cues"),
    ("- 3x 1m 100%", "on a line of its own"), ("- 2 x 10m 90%", "on a line of its own"),
    ("- 3x1m 100%", "on a line of its own"), ("- 1m 100% x3", "on a line of its own"),
    ("- 10m L4", "is not a target"), ("- 1m\n• 10m 90", "line 2: \"90\" is not a target"),
    ("- 1m\n\u{1B}[32m- 5m 90%\u{1B}[0m", "line 2: it holds a terminal's colour codes"),
    ("Sport: Run\n- 1m", "line 1: it is a running workout"),
    ("Nothing here", "there are no steps"),
  ])
  func refusesWithTheLine(text: String, message: String) {
    #expect(refusal(of: text, as: "a.txt").contains(message))
  }
}
