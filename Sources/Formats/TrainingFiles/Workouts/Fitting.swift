import Training

/// A workout's steps, changed to the nearest that a format can hold, and what that lost.
struct Fitting {
  private(set) var steps: [Workout.Step] = []
  private(set) var warnings: [String] = []
  let ftp: Power
  private let format: WorkoutFormat

  init(_ workout: Workout, to format: WorkoutFormat, ftp: Power?) {
    self.format = format
    self.ftp = ftp.flatMap { (1...5000).contains($0.watts) ? $0 : nil } ?? Power(watts: 200)
    steps = workout.steps
    guard format != .text else { return }
    change("has no such pace targets: they are written as power") { [ftp = self.ftp] step in
      guard let target = step.target, target.unit.isPace, target.unit != .pace else { return }
      step.target = target.converted(to: .watts) {
        Workout.Target($0, target.unit).power(at: 0, ftp: ftp)?.watts.rounded() ?? 0
      }
    }
    if format == .fit { fitToFIT() } else { fitToTrainerFile(workout) }
    if format == .zwo {
      warnOfExtensions()
    } else {
      change("has no slopes: they are left out") { $0.grade = nil }
      change("cannot mark a ramp test: it is written as plain steps") {
        if $0.role == .rampTest { $0.role = nil }
      }
    }
  }

  /// These are written, and read back, but few other programs know them.
  private mutating func warnOfExtensions() {
    if steps.contains(where: { $0.grade != nil && ($0.target != nil || $0.grade?.percent != 0) }) {
      warnings.append("ZWO has no slopes: they are written as Slope, which Zwift ignores")
    }
    if steps[0].metres != nil {
      warnings.append(
        "ZWO ends a ride's steps by time: these are written in metres with a durationType, "
          + "and other programs may take the metres for seconds")
    }
  }

  private mutating func fitToFIT() {
    change("has no ramps: each is written as a band, of which a trainer holds the middle") {
      guard let target = $0.target, target.start != target.end else { return }
      $0.target = Workout.Target(between: target.start, and: target.end, target.unit)
    }
    change("has no threshold heart rate: it is taken as 90% of the maximum") {
      guard let target = $0.target, target.unit == .thresholdHeartRate, target.heartRateZone == nil
      else { return }
      $0.target = target.converted(to: .maximumHeartRate) { 0.9 * $0 }
    }
    change("has one note for each step: its cues are joined, and cut after 254 bytes") {
      let text = $0.cues.map(\.text).joined(separator: " ")
      let note = text.utf8.count > 254 ? String(text.prefix(253)) + "…" : text
      $0.cues = $0.cues.isEmpty ? [] : [Workout.Cue(note)]
    }
  }

  /// ZWO, ERG and MRC know only time and power.
  private mutating func fitToTrainerFile(_ workout: Workout) {
    let ftp = ftp
    if workout.sport == .rowing {
      warnings.append("\(format.title) cannot mark a workout as rowing")
    }
    if format != .zwo || steps.contains(where: { $0.metres == nil }) {
      change("cannot end these steps by distance, energy or a button: each gets its likely time") {
        $0.length = .time(seconds: $0.expectedSeconds(ftp: ftp, sport: workout.sport))
      }
    }
    change("has no heart rate targets: they are left out") {
      if $0.target?.unit.isHeartRate == true { $0.target = nil }
    }
    change("has no pace targets: they are written as power") {
      guard let target = $0.target, target.unit == .pace else { return }
      $0.target = target.converted(to: .watts) {
        Ergometer.power(at: Speed(metresPerSecond: 500 / $0)).watts.rounded()
      }
    }
    let usesFTP = "for an FTP of \(ftp.watts.text(places: 0)) W"
    if format == .erg {
      change("is in watts: percentages are converted \(usesFTP)") {
        guard let target = $0.target, target.unit == .ftp else { return }
        $0.target = target.converted(to: .watts) { $0 * ftp.watts }
      }
    } else if format == .mrc || steps.contains(where: { $0.target?.unit == .ftp }) {
      change("is in percent of FTP: watts are converted \(usesFTP)") {
        guard let target = $0.target, target.unit == .watts else { return }
        $0.target = target.converted(to: .ftp) { $0 / ftp.watts }
      }
    }
    guard format != .zwo else { return }
    let easy = format == .erg ? Workout.Target(ftp.watts / 2, .watts) : Workout.Target(0.5, .ftp)
    change("needs a power for every step: free riding is written as 50% of FTP") {
      $0.target = $0.target ?? easy
    }
    change("has no bands: each is written as its middle") { $0.target?.margin = 0 }
    change("has no cadence targets: they are left out") { $0.cadence = nil }
  }

  /// Makes a change to every step, and warns if that altered any.
  private mutating func change(_ warning: String, _ body: (inout Workout.Step) -> Void) {
    let before = steps
    for index in steps.indices { body(&steps[index]) }
    if steps != before { warnings.append("\(format.title) \(warning)") }
  }
}

extension Workout.Target {
  var low: Double { start - margin }
  var high: Double { start + margin }

  /// The number of the heart rate zone that it is, if any.
  var heartRateZone: Int? { (1...5).first { Self.heartRateZone($0) == self } }

  func converted(to unit: Unit, _ convert: (Double) -> Double) -> Self {
    margin > 0 && start == end
      ? Self(between: convert(low), and: convert(high), unit)
      : Self(convert(start), to: convert(end), unit)
  }
}
