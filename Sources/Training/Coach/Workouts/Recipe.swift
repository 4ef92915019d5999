import Training

/// One of the coach's workouts: a rung, fitted to a length, in an athlete's own figures.
package struct Recipe: Hashable, Sendable {
  /// The lengths that a workout can be fitted to.
  package static let minutes = 20...300

  package let rung: Rung
  package let minutes: Int
  package var gauge: Gauge

  /// It fails if the rung does not fit the length or the gauge.
  package init?(_ rung: Rung, minutes: Int, gauge: Gauge) {
    guard Self.minutes.contains(minutes), rung.pattern.kinds.contains(gauge.kind),
      rung.isSteady ? minutes == rung.leastMinutes : minutes >= rung.leastMinutes
    else { return nil }
    (self.rung, self.minutes, self.gauge) = (rung, minutes, gauge)
  }

  /// It holds the whole recipe, so the library gives the workout without storing it.
  package var id: String {
    "coach.\(rung.key).\(minutes).\(gauge.kind.rawValue).\(gauge.threshold)"
  }

  package init?(id: String) {
    let parts = id.split(separator: ".").map(String.init)
    guard parts.count == 5, parts[0] == "coach", let rung = Rung.withKey(parts[1]),
      let minutes = Int(parts[2]), let kind = Gauge.Kind(rawValue: parts[3]),
      let threshold = Int(parts[4])
    else { return nil }
    self.init(rung, minutes: minutes, gauge: Gauge(kind, threshold: Double(threshold)))
  }

  package var workout: Workout {
    let steps = pieces.map { piece in
      let cues = [
        piece.cue.map { Workout.Cue($0) },
        piece.halfwayCue.map { Workout.Cue($0, offsetSeconds: Double(piece.seconds / 2)) },
      ]
      return Workout.Step(
        .time(seconds: Double(piece.seconds)), target: gauge.target(percent: piece.percent),
        cadence: gauge.rate(of: piece), cues: cues.compactMap { $0 })
    }
    return .generated(rung.name, notes: rung.pattern.purpose, steps, sport: gauge.kind.sport)
  }

  var canBeFinished: Bool {
    gauge.kind == .heartRate || pieces.canBeFinished(ftp: Double(gauge.threshold))
  }

  var pieces: [Piece] {
    let main = mainSet
    var spare = 60 * minutes - main.seconds
    let cooling = rung.isSteady ? spare / 2 : (spare / 4 / 30 * 30).clamped(to: 120...300)
    spare -= cooling
    // Under five minutes are not worth a block of their own.
    let warming = spare < 1020 ? spare : 720
    let filler = Piece(spare - warming, 65, cue: "The hard work is done. Easy endurance from here")
    let coolDown = Piece(cooling, 45, cue: "Cool down. Well done")
    return warmUp(seconds: warming) + main + (filler.seconds > 0 ? [filler] : []) + [coolDown]
  }

  private func warmUp(seconds: Int) -> [Piece] {
    let opening = "Warm up gently"
    guard !rung.isSteady else {
      return [Piece(seconds, rung.zone == .recovery ? 45 : 52, cue: opening)]
    }
    var end = [Piece(60, 52, cue: "Easy for a minute. Then the work begins")]
    if seconds >= 600, rung.zone != .tempo, gauge.kind != .heartRate {
      let primer = Piece(30, min(110, rung.work[0].percent + 5), cue: "A short taste of the effort")
      end = [primer, Piece(60, 52), primer, Piece(120, 52, cue: "Two easy minutes. Have a drink")]
    }
    let left = seconds - end.seconds
    let third = left / 3 / 30 * 30
    return [Piece(left - 2 * third, 50, cue: opening), Piece(third, 62), Piece(third, 74)] + end
  }

  private var mainSet: [Piece] {
    guard !rung.isSteady else { return withReminders(rung.effort) }
    return (0..<rung.count).flatMap { number -> [Piece] in
      var effort = rung.effort
      let isLast = number == rung.count - 1
      if number == 0 {
        effort[0].cue = rung.pattern.cue
      } else if isLast {
        effort[0].cue = "Last one. Make it as good as the first"
      } else if rung.seconds >= 180 {
        effort[0].cue = tips[(number - 1) % tips.count]
      }
      if effort.count == 1, rung.seconds >= 480 { effort[0].halfwayCue = "Halfway" }
      let rest = Piece(rung.restSeconds, 50, cue: number == 0 ? "Ease right off, and breathe" : nil)
      return isLast ? effort : effort + [rest]
    }
  }

  /// Cuts long steady work into quarters of an hour, each with something to attend to.
  private func withReminders(_ pieces: [Piece]) -> [Piece] {
    var (result, clock, reminded) = ([Piece](), 0, 0)
    for var piece in pieces {
      var left = piece.seconds
      while left > 0 {
        piece.seconds = left >= 1500 ? 900 : left
        if clock == 0 {
          piece.cue = rung.pattern.cue
        } else if clock / 900 > reminded, piece.cue == nil {
          reminded = clock / 900
          let fuel = minutes >= 90 ? "Drink, and eat something" : "Have a drink"
          piece.cue = reminded % 2 == 0 ? fuel : tips[reminded / 2 % tips.count]
        }
        result.append(piece)
        (left, clock, piece.cue) = (left - piece.seconds, clock + piece.seconds, nil)
      }
    }
    return result
  }

  private var tips: [String] {
    switch gauge.kind {
    case .power:
      ["Loose hands, low shoulders", "Keep your hips still on the saddle", "Breathe out fully"]
    case .pace:
      [
        "Legs, then body, then arms", "Drive hard, and come forward slowly",
        "Sit tall at the catch",
      ]
    case .heartRate:
      [
        "Let your heart rate come up by itself", "Relax your jaw and shoulders",
        "Breathe out fully",
      ]
    }
  }
}

extension Workout {
  /// Finds a rower's threshold. It has no targets, since there is no figure yet to base them on.
  package static let rowingTest = generated(
    "Twenty-minute rowing test",
    notes: "Test. Your threshold is about 95% of the mean power that you hold for twenty minutes.",
    [
      Step(.time(seconds: 420), cadence: 18...20, cues: [Cue("Warm up gently")]),
      Step(
        .time(seconds: 1200), cadence: 24...28,
        cues: [
          Cue("Twenty minutes, as far as you can. Start a little too easy"),
          Cue("Halfway", offsetSeconds: 600), Cue("Now give what is left", offsetSeconds: 1020),
        ]),
      Step(.time(seconds: 180), cadence: 18...20, cues: [Cue("Cool down. Well done")]),
    ], sport: .rowing)

  fileprivate static func generated(_ name: String, notes: String, _ steps: [Step], sport: Sport)
    -> Workout
  {
    guard var workout = try? Workout(name: name, notes: notes, steps: steps) else {
      preconditionFailure("The coach's workout \(name) breaks a limit")
    }
    workout.sport = sport
    return workout
  }
}
