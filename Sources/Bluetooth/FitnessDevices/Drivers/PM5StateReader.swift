import FitnessProfiles
import FitnessUnits

/// Puts a PM5's records together into where it stands in its workout.
struct PM5StateReader {
  private static let newtonsPerPound = 4.448

  var isSkiErg = false
  private var known = MonitorState()
  private var hasStatus = false
  private var curve = PM5.ForceCurveAssembler()

  /// `nil` until the first general status.
  var state: MonitorState? {
    var state = known
    state.isSkiErg = isSkiErg
    return hasStatus ? state : nil
  }

  mutating func take(_ record: PM5.Record) {
    switch record {
    case .generalStatus(let status): take(status)
    case .additionalStatus(let status):
      known.restSecondsLeft = Double(status.restCentiseconds) / 100
      if status.machineType?.isSki == true { isSkiErg = true }
    case .splitStatus(let status): known.finishedIntervals = Int(status.intervalCount)
    case .stroke(let stroke) where stroke.strokeCentimetres > 0:
      known.metresPerStroke = Double(stroke.strokeCentimetres) / 100
    case .additionalStroke: known.hasStrokePower = true
    case .forceCurve(let part):
      guard let pounds = curve.add(part) else { return }
      known.forceNewtons = pounds.map { (Double($0) * Self.newtonsPerPound).rounded() }
    case .split(let sent):
      var split = MonitorState.Split(
        number: Int(sent.number), seconds: Double(sent.splitDeciseconds) / 10,
        metres: Double(sent.splitMetres))
      (split.restSeconds, split.restMetres) = (Double(sent.restSeconds), Double(sent.restMetres))
      split.endSeconds = Double(sent.elapsedCentiseconds) / 100
      split.endMetres = Double(sent.distanceDecimetres) / 10
      known.lastSplit = split
    case .additionalSplit(let more) where Int(more.number) == known.lastSplit?.number:
      known.lastSplit?.rate = more.strokesPerMinute > 0 ? Double(more.strokesPerMinute) : nil
      known.lastSplit?.kilocalories = Double(more.kilocalories)
      known.lastSplit?.dragFactor = more.dragFactor > 0 ? Double(more.dragFactor) : nil
    default: break
    }
  }

  private mutating func take(_ status: PM5.GeneralStatus) {
    hasStatus = true
    known.phase =
      switch status.workoutState.rawValue {
      // A real monitor still says so in the first second of work.
      case 0, 2: status.isActive && status.elapsedCentiseconds >= 300 ? .working : .waiting
      case 1, 4, 5: .working
      case 3, 6...9: .resting
      case 10: .finished
      // A workout is logged after either kind of end.
      case 12 where known.phase != .terminated: .finished
      default: .terminated
      }
    known.hasIntervals = [6, 7, 8, 9, 12].contains(status.workoutType.rawValue)
    known.seconds = Double(status.elapsedCentiseconds) / 100
    known.metres = Double(status.distanceDecimetres) / 10
    known.earlierMetres = known.hasIntervals ? Double(status.totalWorkMetres) : 0
    let amount = Double(status.workoutLength)
    known.length =
      switch status.lengthKind {
      case _ where amount == 0 || status.workoutType.rawValue <= 1: nil
      case .time: .seconds(amount / 100)
      case .distance: .metres(amount)
      case .calories: .kilocalories(amount)
      default: nil
      }
    if known.phase == .waiting { (known.metresPerStroke, known.forceNewtons) = (nil, []) }
  }
}
