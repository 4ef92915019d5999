import FitnessProfiles
import FitnessUnits
import WatthouseServers

/// A piece on a Concept2 machine: the monitor's totals, and the records that it makes of them.
struct ErgPiece: Sendable {
  private struct Totals {
    var seconds = 0.0
    var metres = 0.0
    var joules = 0.0
    var strokes = 0

    var watts: UInt16 { UInt16(saturating: joules / seconds) }
    var pace: Double { 500 * seconds / metres }
    var strokesPerMinute: UInt8 { UInt8(saturating: Double(strokes) * 60 / seconds) }
    /// Four times the work, and 300 kcal an hour for the rest of the body.
    var kilocalories: UInt16 { UInt16(saturating: joules * 4 / 4184 + seconds / 12) }

    static func - (end: Self, start: Self) -> Self {
      Self(
        seconds: end.seconds - start.seconds, metres: end.metres - start.metres,
        joules: end.joules - start.joules, strokes: end.strokes - start.strokes)
    }
  }

  private static let dragFactor: UInt8 = 118

  private let machine: PM5.MachineType
  private let workout: PM5Screen.Workout
  private var totals = Totals()
  private var splitStart = Totals()
  private var splitCount: UInt8 = 0
  private var strokes = TurnCounter()
  private var watts = 0.0
  private var rate = 0.0

  init(on machine: PM5.MachineType, showing workout: PM5Screen.Workout = .init()) {
    self.machine = machine
    self.workout = workout
  }

  /// Whether the first stroke is still to come.
  var isWaiting: Bool { totals.seconds == 0 }

  private var splitMetres: Double { machine.isBike ? 1000 : 500 }
  private var centiseconds: UInt32 { UInt32(saturating: totals.seconds * 100) }
  private var decimetres: UInt32 { UInt32(saturating: totals.metres * 10) }

  /// Solves Concept2's watts = 2.8 v³, or 0.35 v³ on the bike, by Newton's method.
  private var metresPerSecond: Double {
    guard watts > 0 else { return 0 }
    let cube = watts / (machine.isBike ? 0.35 : 2.8)
    var speed = 10.0
    for _ in 0..<12 { speed = (2 * speed + cube / (speed * speed)) / 3 }
    return speed
  }

  /// Works on for this long, and returns all that the monitor then sends.
  mutating func advance(_ readings: Readings, by seconds: Double, to time: Duration) -> [PM5.Record]
  {
    watts = readings.power?.watts ?? 0
    rate = (readings.cadence?.perMinute ?? 0) * (machine.isBike ? 1 : 0.28)
    strokes.turn(perSecond: rate / 60, until: time)
    guard rate > 0 else { return status }
    let isNewStroke = strokes.count > totals.strokes
    totals = Totals(
      seconds: totals.seconds + seconds, metres: totals.metres + metresPerSecond * seconds,
      joules: totals.joules + watts * seconds, strokes: strokes.count)
    let isSplitOver = totals.metres >= (Double(splitCount) + 1) * splitMetres && splitCount < .max
    var records = status
    if isNewStroke { records += stroke }
    if isSplitOver { records += endSplit() }
    return records
  }

  var summary: [PM5.Record] {
    var first = PM5.Summary()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (centiseconds, decimetres)
    first.strokesPerMinute = totals.strokesPerMinute
    first.dragFactor = Self.dragFactor
    first.paceDeciseconds = UInt16(saturating: totals.pace * 10)
    var second = PM5.AdditionalSummary()
    second.splitType = .distance
    (second.splitSize, second.splitCount) = (UInt16(splitMetres), splitCount)
    (second.kilocalories, second.powerWatts) = (totals.kilocalories, totals.watts)
    return [.summary(first), .additionalSummary(second)]
  }

  private var status: [PM5.Record] {
    var general = PM5.GeneralStatus()
    (general.elapsedCentiseconds, general.distanceDecimetres) = (centiseconds, decimetres)
    general.workoutState = isWaiting ? .waiting : .working
    general.workoutType = workout.type
    (general.lengthKind, general.workoutLength) = (workout.lengthKind, workout.length)
    general.isActive = rate > 0
    general.strokeState = rate > 0 ? .recovery : .waiting
    general.dragFactor = Self.dragFactor
    var additional = PM5.AdditionalStatus()
    additional.elapsedCentiseconds = centiseconds
    additional.speedMillimetresPerSecond = UInt16(saturating: metresPerSecond * 1000)
    additional.strokesPerMinute = UInt8(saturating: rate)
    if watts > 0 { additional.paceCentiseconds = UInt16(saturating: 50_000 / metresPerSecond) }
    additional.averagePaceCentiseconds = UInt16(saturating: totals.pace * 100)
    (additional.averagePowerWatts, additional.machineType) = (totals.watts, machine)
    let part = totals - splitStart
    var split = PM5.SplitStatus()
    split.elapsedCentiseconds = centiseconds
    (split.averagePowerWatts, split.totalKilocalories) = (totals.watts, totals.kilocalories)
    split.splitPaceCentiseconds = UInt16(saturating: part.pace * 100)
    (split.splitPowerWatts, split.splitKilocalories) = (part.watts, part.kilocalories)
    return [.generalStatus(general), .additionalStatus(additional), .splitStatus(split)]
  }

  private var stroke: [PM5.Record] {
    let seconds = 60 / rate
    let (driveMetres, newtonsPerPound) = (1.4, 4.448)
    let meanPounds = watts * seconds / driveMetres / newtonsPerPound
    var first = PM5.Stroke()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (centiseconds, decimetres)
    first.driveCentimetres = UInt8(saturating: driveMetres * 100)
    first.driveCentiseconds = UInt8(saturating: seconds * 35)
    first.recoveryCentiseconds = UInt16(saturating: seconds * 65)
    first.strokeCentimetres = UInt16(saturating: metresPerSecond * seconds * 100)
    first.averageForceTenthsPound = UInt16(saturating: meanPounds * 10)
    first.peakForceTenthsPound = UInt16(saturating: meanPounds * 15)
    first.workDecijoules = UInt16(saturating: watts * seconds * 10)
    first.strokeCount = UInt16(truncatingIfNeeded: totals.strokes)
    var second = PM5.AdditionalStroke()
    (second.elapsedCentiseconds, second.strokeCount) = (centiseconds, first.strokeCount)
    (second.powerWatts, second.workDecijoules) = (UInt16(saturating: watts), first.workDecijoules)
    second.kilocaloriesPerHour = UInt16(saturating: watts * 3.44 + 300)
    let curve = machine.isBike ? [] : Self.forceCurve(peakPounds: meanPounds * 1.5)
    return [.stroke(first), .additionalStroke(second)] + curve
  }

  /// A parabola of 18 points, in two packets.
  private static func forceCurve(peakPounds: Double) -> [PM5.Record] {
    (0..<2).map { (index: Int) in
      var part = PM5.ForceCurvePart()
      (part.partCount, part.index) = (2, UInt8(index))
      part.forcesPounds = (0..<9).map { (point: Int) in
        let along = Double(index * 9 + point) / 17
        return UInt16(saturating: peakPounds * 4 * along * (1 - along))
      }
      return .forceCurve(part)
    }
  }

  private mutating func endSplit() -> [PM5.Record] {
    let part = totals - splitStart
    splitStart = totals
    splitCount += 1
    var first = PM5.Split()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (centiseconds, decimetres)
    first.splitDeciseconds = UInt32(saturating: part.seconds * 10)
    (first.splitMetres, first.type, first.number) = (UInt32(splitMetres), .distance, splitCount)
    var second = PM5.AdditionalSplit()
    (second.elapsedCentiseconds, second.number) = (centiseconds, splitCount)
    (second.strokesPerMinute, second.kilocalories) = (part.strokesPerMinute, part.kilocalories)
    second.paceDeciseconds = UInt16(saturating: part.pace * 10)
    second.speedMillimetresPerSecond = UInt16(saturating: part.metres / part.seconds * 1000)
    (second.powerWatts, second.dragFactor) = (part.watts, Self.dragFactor)
    return [.split(first), .additionalSplit(second)]
  }
}
