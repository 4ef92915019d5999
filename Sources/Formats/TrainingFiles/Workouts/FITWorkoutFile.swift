import FIT
import Training
import WatthouseFileDecoding

/// Garmin's binary workouts (FIT profile 21.218).
enum FITWorkoutFile {
  static let fileType = 5

  private enum Ending {
    static let calories = 4
    static let (time, distance, open, count) = (0, 1, 5, 6)
    /// Repeats until some condition, and so no fixed number of times.
    static let conditions = [7, 8, 9, 10, 11, 12, 13, 17, 18, 27]
  }

  private enum Measure {
    static let (speed, heartRate, open, cadence, power, grade, resistance) = (0, 1, 2, 3, 4, 5, 6)
    /// Power, averaged in different ways.
    static let powers = [4, 7, 8, 9, 10]
  }

  /// The fields of one of a step's two targets.
  private struct Fields {
    let type, zone, low, high: FITField<Int>

    static let first = Self(
      type: FITWorkoutStep.targetType, zone: FITWorkoutStep.targetValue,
      low: FITWorkoutStep.customTargetLow, high: FITWorkoutStep.customTargetHigh)
    static let second = Self(
      type: .init(19, .enumeration), zone: .init(20, .uint32), low: .init(21, .uint32),
      high: .init(22, .uint32))
  }

  /// What a step can ask for that a workout can't hold.
  private enum Loss: String, CaseIterable {
    case target = "a grade, resistance or speed target, or an unknown zone, is left out"
    case ending = "an end on heart rate, power or the like becomes an end when you skip"
    case loop = "a repeat until some condition is ridden once"
  }

  static func read(_ bytes: [UInt8], warn: (String) -> Void) throws -> Workout {
    let file = try FITFile(bytes: bytes)
    // A ride is worth saving in part, but a workout with steps missing is another workout.
    guard file.warnings.isEmpty else { throw FileError("it is damaged or cut short: get it again") }
    let header = file.messages(.workout).first
    let sport = Sport(fit: header?[FITWorkout.sport], subSport: header?[FITWorkout.subSport])
    try sport.checkRideable()
    let isRowing = sport == .rowing
    if ![.rowing, .cycling, .eBiking, .generic].contains(sport) {
      warn("it is a workout for \(sport.rawValue), and is read as one for cycling")
    }
    var list = StepList()
    /// Where each message's steps begin, by its index.
    var starts: [Int: Int] = [:]
    var losses: [Loss: [Int]] = [:]
    for (position, message) in file.messages(.workoutStep).enumerated() {
      let start = list.steps.count
      func lose(_ loss: Loss) { losses[loss, default: []].append(position + 1) }
      do {
        let ending = message[FITWorkoutStep.durationType] ?? Ending.open
        if ending == Ending.count || Ending.conditions.contains(ending) {
          guard let loop = message[FITWorkoutStep.durationValue].flatMap({ starts[$0] }) else {
            throw FileError("it repeats a step that does not come before it")
          }
          let times = ending == Ending.count ? message[FITWorkoutStep.targetValue] ?? 1 : 1
          if times > 1 { try list.append(Array(list.steps[loop...]), times: times - 1) }
          if ending != Ending.count { lose(.loop) }
        } else {
          try list.append([step(message, ending: ending, isRowing: isRowing)])
          if ![Ending.time, Ending.distance, Ending.calories, Ending.open].contains(ending) {
            lose(.ending)
          }
          if hasForeignTarget(message, isRowing: isRowing) { lose(.target) }
        }
      } catch {
        throw FileError("step \(position + 1): \(error)")
      }
      starts[message[.messageIndex].map { $0 & 0xFFF } ?? position] = start
    }
    for loss in Loss.allCases {
      guard let steps = losses[loss] else { continue }
      let others = steps.count > 1 ? " and \(steps.count - 1) more" : ""
      warn("step \(steps[0])\(others): \(loss.rawValue)")
    }
    return try list.workout(
      name: header?[FITWorkout.name] ?? "", notes: header?[FITWorkout.description] ?? "",
      sport: isRowing ? .rowing : .cycling)
  }

  private static func step(_ message: FITMessage, ending: Int, isRowing: Bool) -> Workout.Step {
    var step = Workout.Step(.open(estimatedSeconds: nil))
    if let amount = message[FITWorkoutStep.durationValue].map(Double.init) {
      if ending == Ending.time { step.length = .time(seconds: amount / 1000) }
      if ending == Ending.calories { step.length = .energy(kilocalories: amount) }
      if ending == Ending.distance { step.length = .distance(metres: amount / 100) }
    }
    for fields in [Fields.first, .second] {
      let type = message[fields.type] ?? Measure.open
      let band = ClosedRange(
        between: message[fields.low].map(Double.init), and: message[fields.high].map(Double.init))
      if type == Measure.cadence, band?.upperBound != 0 { step.cadence = band }
      guard type != Measure.speed || isRowing else { continue }
      step.target = step.target ?? target(type, zone: message[fields.zone] ?? 0, band: band)
    }
    if [1, 4].contains(message[FITWorkoutStep.intensity]) { step.role = .rest }
    let texts = [message[FITWorkoutStep.name], message[FITWorkoutStep.notes]]
    step.cues = texts.compactMap { $0?.onOneLine }.filter { !$0.isEmpty }.map { Workout.Cue($0) }
    return step
  }

  private static func hasForeignTarget(_ message: FITMessage, isRowing: Bool) -> Bool {
    [Fields.first, .second].contains { fields in
      // Writers leave the type at 0, which is speed, in a target that they do not use.
      let isSet = [fields.zone, fields.low, fields.high].contains { message[$0] ?? 0 > 0 }
      let foreign = [Measure.grade, Measure.resistance] + (isRowing ? [] : [Measure.speed])
      let (type, zone) = (message[fields.type] ?? Measure.open, message[fields.zone] ?? 0)
      let isLostZone =
        zone > 0 && type != Measure.open && target(type, zone: zone, band: nil) == nil
      return isLostZone || (isSet && foreign.contains(type))
    }
  }

  private static func target(_ type: Int, zone: Int, band: ClosedRange<Double>?) -> Workout.Target?
  {
    let isPower = Measure.powers.contains(type)
    if zone > 0 {
      return isPower ? .powerZone(zone) : type == Measure.heartRate ? .heartRateZone(zone) : nil
    }
    guard let band else { return nil }
    func target(_ unit: Workout.Target.Unit, _ convert: (Double) -> Double) -> Workout.Target? {
      // An end of 0 leaves that side of the band open.
      let low = band.lowerBound > 0 || unit == .ftp ? band.lowerBound : band.upperBound
      let target = Workout.Target(between: convert(low), and: convert(band.upperBound), unit)
      return band.upperBound > 0 || isPower ? target : nil
    }
    if isPower {
      return band.upperBound > 1000 ? target(.watts) { $0 - 1000 } : target(.ftp) { $0 / 100 }
    } else if type == Measure.heartRate {
      return band.upperBound > 100
        ? target(.beatsPerMinute) { $0 - 100 } : target(.maximumHeartRate) { $0 / 100 }
    }
    return type == Measure.speed ? target(.pace) { (500_000 / $0).rounded(places: 1) } : nil
  }

  /// The steps have no ramps, and at most one cue each.
  static func write(_ workout: Workout, steps: [Workout.Step]) -> [UInt8] {
    var messages: [FITMessage] = []
    for (steps, times) in steps.blocks(ofLengths: 1...8) {
      let first = messages.count
      messages += steps.map(message)
      guard times > 1 else { continue }
      messages.append(
        FITMessage(.workoutStep) {
          $0[FITWorkoutStep.durationType] = Ending.count
          $0[FITWorkoutStep.durationValue] = first
          $0[FITWorkoutStep.targetValue] = times
        })
    }
    // The index has 12 bits. Past them a reader goes by position.
    for index in messages.indices.prefix(0x1000) { messages[index][.messageIndex] = index }
    let identity = FITMessage(.fileID) {
      $0[FITFileID.type] = fileType
      $0[FITFileID.manufacturer] = 255
      $0[FITFileID.product] = 0
      // Watches take two files with one serial number for the same workout.
      let bytes = WorkoutText.write(workout, withName: true).utf8
      let hash = bytes.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
      $0[FITFileID.serialNumber] = Int(hash >> 2) + 1
      $0[FITFileID.productName] = "Watthouse"
    }
    let isRowing = workout.sport == .rowing || steps.contains { $0.target?.unit == .pace }
    let header = FITMessage(.workout) {
      $0[FITWorkout.name] = workout.name
      $0[FITWorkout.sport] = (isRowing ? Sport.rowing : .cycling).fitCode
      $0[FITWorkout.stepCount] = messages.count
      $0[FITWorkout.description] = workout.notes.isEmpty ? nil : workout.notes
    }
    return FITFile(messages: [identity, header] + messages).bytes
  }

  private static func message(_ step: Workout.Step) -> FITMessage {
    FITMessage(.workoutStep) { message in
      let (ending, amount): (Int, Double?) =
        switch step.length {
        case .time(let seconds): (Ending.time, seconds * 1000)
        case .distance(let metres): (Ending.distance, metres * 100)
        case .energy(let kilocalories): (Ending.calories, kilocalories)
        case .open: (Ending.open, nil)
        }
      message[FITWorkoutStep.durationType] = ending
      message[FITWorkoutStep.durationValue] = amount.map { Int(saturating: $0) }
      message[FITWorkoutStep.intensity] = step.role == .rest ? 1 : 0
      message[FITWorkoutStep.notes] = step.cues.first?.text
      message[FITWorkoutStep.targetType] = Measure.open

      var targets = step.target.map { [encoded($0)] } ?? []
      if let cadence = step.cadence {
        let margin = cadence.lowerBound == cadence.upperBound ? min(5, cadence.lowerBound) : 0
        let ends = [cadence.lowerBound - margin, cadence.upperBound + margin]
        targets.append((Measure.cadence, 0, ends))
      }
      for (fields, target) in zip([Fields.first, .second], targets) {
        message[fields.type] = target.type
        message[fields.zone] = target.zone
        message[fields.low] = target.ends.min().map { Int(saturating: $0) }
        message[fields.high] = target.ends.max().map { Int(saturating: $0) }
      }
    }
  }

  /// A watch alerts outside a step's range, so a single value gets one around it, in whole units.
  private static func defaultMargin(of target: Workout.Target) -> Double {
    let value = target.start
    return switch target.unit {
    case .ftp: min((value * 5).rounded(.up) / 100, value, 10 - value)
    case .watts: min((value / 20).rounded(.up), max(0, value - 1))
    case .beatsPerMinute: 5
    case .maximumHeartRate: min(0.03, max(0, 1 - value))
    case .thresholdHeartRate: 0
    case .pace, .bikeErgPace, .twoKOffset: 2
    }
  }

  private static func encoded(_ target: Workout.Target) -> (type: Int, zone: Int, ends: [Double]) {
    let margin = target.margin > 0 ? target.margin : defaultMargin(of: target)
    let ends = [target.start - margin, target.start + margin]
    return switch target.unit {
    case .ftp: (Measure.power, 0, ends.map { min($0 * 100, 1000) })
    case .watts: (Measure.power, 0, ends.map { target.high < 1 ? 0 : $0 + 1000 })
    case .beatsPerMinute: (Measure.heartRate, 0, ends.map { $0 + 100 })
    case .maximumHeartRate: (Measure.heartRate, 0, ends.map { min($0 * 100, 100) })
    case .thresholdHeartRate: (Measure.heartRate, target.heartRateZone ?? 0, [])
    case .bikeErgPace, .twoKOffset: (Measure.open, 0, [])
    case .pace: (Measure.speed, 0, ends.map { 500_000 / $0 })
    }
  }
}
