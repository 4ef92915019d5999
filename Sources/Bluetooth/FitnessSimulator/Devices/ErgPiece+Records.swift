import FitnessProfiles
import FitnessUnits

/// The records that a monitor makes of its totals.
extension ErgPiece {
  var summary: [PM5.Record] {
    var first = PM5.Summary()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (totals.centiseconds, totals.decimetres)
    first.strokesPerMinute = totals.strokesPerMinute
    first.dragFactor = Self.dragFactor
    first.paceDeciseconds = UInt16(saturating: totals.pace * 10)
    var second = PM5.AdditionalSummary()
    second.splitType = .distance
    (second.splitSize, second.splitCount) = (UInt16(clamping: split.amount), UInt8(splitCount))
    (second.kilocalories, second.powerWatts) = (totals.kilocalories, totals.watts)
    return [.summary(first), .additionalSummary(second)]
  }

  var status: [PM5.Record] {
    let isResting = state == .resting
    var shown = totals
    if isResting { shown.add(rest) }
    var general = PM5.GeneralStatus()
    (general.elapsedCentiseconds, general.distanceDecimetres) = (
      shown.centiseconds, shown.decimetres
    )
    (general.workoutState, general.workoutType) = (state, workout.type)
    general.totalWorkMetres = UInt32(saturating: earlierMetres + (isResting ? shown.metres : 0))
    (general.lengthKind, general.workoutLength) = (interval.length.kind, interval.length.amount)
    general.isActive = rate > 0
    general.strokeState = rate > 0 ? .recovery : .waiting
    general.dragFactor = Self.dragFactor
    var additional = PM5.AdditionalStatus()
    additional.elapsedCentiseconds = shown.centiseconds
    additional.speedMillimetresPerSecond = UInt16(saturating: metresPerSecond * 1000)
    additional.strokesPerMinute = UInt8(saturating: rate)
    if watts > 0 { additional.paceCentiseconds = UInt16(saturating: 50_000 / metresPerSecond) }
    additional.averagePaceCentiseconds = UInt16(saturating: totals.pace * 100)
    additional.restMetres = UInt16(saturating: rest.metres)
    additional.restCentiseconds = UInt32(saturating: (interval.restSeconds - rest.seconds) * 100)
    (additional.averagePowerWatts, additional.machineType) = (totals.watts, machine)
    let part = totals - splitStart
    var split = PM5.SplitStatus()
    split.elapsedCentiseconds = shown.centiseconds
    split.intervalCount = UInt8(clamping: hasIntervals ? splitCount + (isResting ? 1 : 0) : 0)
    (split.averagePowerWatts, split.totalKilocalories) = (totals.watts, totals.kilocalories)
    split.splitPaceCentiseconds = UInt16(saturating: part.pace * 100)
    (split.splitPowerWatts, split.splitKilocalories) = (part.watts, part.kilocalories)
    return [.generalStatus(general), .additionalStatus(additional), .splitStatus(split)]
  }

  var stroke: [PM5.Record] {
    let seconds = 60 / rate
    let (driveMetres, newtonsPerPound) = (1.4, 4.448)
    let meanPounds = watts * seconds / driveMetres / newtonsPerPound
    var first = PM5.Stroke()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (totals.centiseconds, totals.decimetres)
    first.driveCentimetres = UInt8(saturating: driveMetres * 100)
    first.driveCentiseconds = UInt8(saturating: seconds * 35)
    first.recoveryCentiseconds = UInt16(saturating: seconds * 65)
    first.strokeCentimetres = UInt16(saturating: metresPerSecond * seconds * 100)
    first.averageForceTenthsPound = UInt16(saturating: meanPounds * 10)
    first.peakForceTenthsPound = UInt16(saturating: meanPounds * 15)
    first.workDecijoules = UInt16(saturating: watts * seconds * 10)
    first.strokeCount = UInt16(truncatingIfNeeded: totals.strokes)
    var second = PM5.AdditionalStroke()
    (second.elapsedCentiseconds, second.strokeCount) = (totals.centiseconds, first.strokeCount)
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

  /// Of the split or interval that ends now. Its figures are differences of rounded totals, so that
  /// the splits add up.
  var splitRecords: [PM5.Record] {
    let part = totals - splitStart
    var first = PM5.Split()
    (first.elapsedCentiseconds, first.distanceDecimetres) = (totals.centiseconds, totals.decimetres)
    first.splitDeciseconds =
      UInt32(saturating: totals.seconds * 10) - UInt32(saturating: splitStart.seconds * 10)
    first.splitMetres = UInt32(saturating: totals.metres) - UInt32(saturating: splitStart.metres)
    first.restSeconds = UInt16(saturating: interval.restSeconds)
    first.restMetres = UInt16(saturating: rest.metres)
    first.type = (hasIntervals ? interval.length : split).kind == .time ? .time : .distance
    first.number = UInt8(clamping: splitCount + 1)
    var second = PM5.AdditionalSplit()
    (second.elapsedCentiseconds, second.number) = (totals.centiseconds, first.number)
    second.strokesPerMinute = part.strokesPerMinute
    second.kilocalories = totals.kilocalories - splitStart.kilocalories
    second.paceDeciseconds = UInt16(saturating: part.pace * 10)
    second.speedMillimetresPerSecond = UInt16(saturating: part.metres / part.seconds * 1000)
    (second.powerWatts, second.dragFactor) = (part.watts, Self.dragFactor)
    return [.split(first), .additionalSplit(second)]
  }
}
