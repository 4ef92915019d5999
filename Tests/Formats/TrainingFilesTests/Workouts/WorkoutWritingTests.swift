import FIT
import Testing
import Training
import WatthouseTestSupport
import WatthouseTrainingFiles

@Suite struct WritingTests {
  private static let everything = """
    Name: All & <sundry>
    - Go 30^ On <!> 10m ramp 40-70% 90rpm
    - 5m 200-220w slope 3%

    2x
    - 500mtr 2:00/500m
    - 1m 140bpm

    - 5m 90% LTHR press lap
    """

  /// Only what the format can hold.
  private func workout(_ random: inout SeededRandom, for format: WorkoutFormat) throws -> Workout {
    let isGraph = format == .erg || format == .mrc
    let isInWatts = format == .erg || (format != .mrc && random.int(0...1) == 0)
    func level() -> Double { Double(random.int(0...300)) / (isInWatts ? 1 : 100) }
    var steps: [Step] = []
    for _ in 0..<random.int(1...6) {
      let run = (0..<random.int(1...3)).map { _ -> Step in
        let isRamp = format != .fit && random.int(0...2) == 0
        let target = Workout.Target(level(), to: isRamp ? level() : nil, isInWatts ? .watts : .ftp)
        var step = timed(Double(random.int(1...900)), target)
        if !isGraph, random.int(0...3) == 0 { step.cadence = 80...Double(random.int(80...81)) }
        if format == .fit {
          // FIT gives a single value a range.
          let unit = isInWatts ? 1.0 : 100
          let low = (target.start * unit).rounded() + 1
          step.target = .init(between: low / unit, and: (low + 4) / unit, target.unit)
          step.cadence = step.cadence.map { _ in 80...85 }
        }
        let texts = ["Ramp to 300w in 5m", "<é> & \"so\"", "rest", "3x", "Go"]
        if random.int(0...3) == 0 { step.cues = [Workout.Cue(texts[random.int(0...4)])] }
        return step
      }
      steps += repeatElement(run, count: random.int(1...3)).joined()
    }
    return try Workout(name: "3x 5m", notes: "- 1m of notes", steps: steps)
  }

  @Test(arguments: WorkoutFormat.allCases)
  func whatIsWrittenWithoutWarningReadsBack(format: WorkoutFormat) throws {
    var random = SeededRandom(seed: 4)
    for _ in 0..<30 {
      let workout = try workout(&random, for: format)
      let file = workout.file(as: format, ftp: Power(watts: 263))
      #expect(file.warnings.isEmpty)
      #expect(
        try Workout(fileBytes: file.bytes, name: "3x 5m.\(format.rawValue)").json
          == workout.json)
    }
  }

  @Test(arguments: [
    (WorkoutFormat.zwo, ["by distance", "heart rate", "pace", "rowing", "Slope"]),
    (
      .erg,
      [
        "by distance", "heart rate", "pace", "rowing", "FTP of 250 W", "every step", "bands",
        "cadence", "slopes",
      ]
    ),
    (.fit, ["ramps", "threshold heart rate", "one note", "slopes"]), (.text, []),
  ])
  func warnsOfWhatAFormatCannotHold(format: WorkoutFormat, losses: [String]) throws {
    let file = try read(Self.everything, as: "a.txt").file(as: format, ftp: Power(watts: 250))
    #expect(losses.filter { loss in !file.warnings.contains { $0.contains(loss) } } == [])
    #expect(file.warnings.isEmpty == losses.isEmpty)
    #expect(try Workout(fileBytes: file.bytes, name: "b").steps.count == 7)
  }

  @Test(arguments: [
    ("75%", 71, 79), ("200w", 1190, 1210), ("140bpm", 235, 245), ("90rpm", 85, 95), ("0%", 0, 0),
    ("70-72%", 70, 72),
  ])
  func aSingleTargetGetsARangeInFIT(target: String, low: Int, high: Int) throws {
    let bytes = try read("- 1m \(target)", as: "a.txt").file(as: .fit, ftp: nil).bytes
    let step = try FITFile(bytes: bytes).messages(.workoutStep)[0]
    #expect(
      (step[FITWorkoutStep.customTargetLow], step[FITWorkoutStep.customTargetHigh]) == (low, high))
  }

  @Test func warnsThatZWOHasNoDistancesForABike() throws {
    let warnings = try read("- 2km 80%", as: "a.txt").file(as: .zwo, ftp: nil).warnings
    #expect(warnings.count == 1 && warnings[0].contains("durationType"))
  }

  @Test func writesTheERGThatOtherProgramsRead() throws {
    let file = try read("Name: A\n- Go 90s ramp 50-100%", as: "a.txt").file(
      as: .erg, ftp: Power(watts: 250))
    let text = String(decoding: file.bytes, as: UTF8.self).replacing("\r\n", with: "|")
    #expect(
      text.contains("|MINUTES WATTS|[END COURSE HEADER]|[COURSE DATA]|0.000\t125|1.500\t250|"))
    #expect(text.hasSuffix("[COURSE TEXT]|0\tGo\t10|[END COURSE TEXT]|"))
  }

  @Test(arguments: WorkoutFormat.allCases)
  func aDamagedFileIsReadOrRefusedByName(format: WorkoutFormat) throws {
    var random = SeededRandom(seed: 9)
    let bytes = try read(Self.everything, as: "a.txt").file(as: format, ftp: nil).bytes
    for _ in 0..<200 {
      do {
        let workout = try Workout(fileBytes: random.damaging(bytes), name: "bad.zwo")
        for other in WorkoutFormat.allCases {
          #expect(!workout.file(as: other, ftp: nil).bytes.isEmpty)
        }
      } catch {
        #expect("\(error)".hasPrefix("bad.zwo"))
      }
    }
  }
}
