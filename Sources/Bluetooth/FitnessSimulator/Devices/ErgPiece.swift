import FitnessProfiles
import FitnessUnits
import WatthouseServers

/// A workout on a Concept2 monitor, played out as recordings of a real one show it: the totals
/// restart with each interval, the distance runs on through a rest, and an interval is reported only
/// when its rest is over.
struct ErgPiece: Sendable {
  static let dragFactor: UInt8 = 118
  /// How long the result shows before the monitor goes back to Just Row.
  private static let resultSeconds = 10.0

  let machine: PM5.MachineType
  let workout: PM5Screen.Workout
  private(set) var state = PM5.WorkoutState.waiting
  /// Of the workout, or of the interval in hand without its rest.
  private(set) var totals = ErgTotals()
  private(set) var rest = ErgTotals()
  private(set) var splitStart = ErgTotals()
  private(set) var splitCount = 0
  private(set) var earlierMetres = 0.0
  private(set) var watts = 0.0
  private(set) var rate = 0.0
  private var strokes = TurnCounter()

  init(on machine: PM5.MachineType, showing workout: PM5Screen.Workout = .init()) {
    self.machine = machine
    self.workout = workout
  }

  /// Whether the first stroke is still to come.
  var isWaiting: Bool { state == .waiting }
  var hasIntervals: Bool { workout.type == .variableIntervals }
  var interval: PM5Screen.Interval {
    workout.intervals[min(hasIntervals ? splitCount : 0, workout.intervals.count - 1)]
  }
  var split: PM5Screen.Length {
    workout.split ?? PM5Screen.Length(kind: .distance, amount: machine.isBike ? 1000 : 500)
  }

  /// Solves Concept2's watts = 2.8 v³, or 0.35 v³ on the bike, by Newton's method.
  var metresPerSecond: Double {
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
    rate = (readings.cadence?.perMinute ?? 0) * (machine.isBike ? 1 : RiderModel.strokesPerTurn)
    let before = strokes.count
    strokes.turn(perSecond: rate / 60, until: time)
    let more = ErgTotals(
      seconds: seconds, metres: metresPerSecond * seconds, joules: watts * seconds)
    var ends: [PM5.Record] = []
    if state == .finished {
      rest.seconds += seconds
      if rest.seconds >= Self.resultSeconds { self = ErgPiece(on: machine) }
      return status
    } else if state == .resting {
      rest.add(more)
      if rest.seconds >= interval.restSeconds { ends = endInterval() }
    } else if rate > 0 || (!isWaiting && interval.length.amount > 0) {
      // Only in Just Row does the clock stop with the athlete.
      totals.strokes += strokes.count - before
      ends = work(more)
    }
    let live = status + (strokes.count > before && rate > 0 ? stroke : [])
    // A real monitor sends a split now before the status and now after it.
    return splitCount.isMultiple(of: 2) ? live + ends : ends + live
  }

  private mutating func work(_ more: ErgTotals) -> [PM5.Record] {
    if isWaiting { state = workingState }
    /// The share of this work after which a length is reached, if it is.
    func share(until length: PM5Screen.Length, times: Int = 1) -> Double? {
      let left = Double(length.amount) * Double(times) - totals.amount(of: length.kind)
      let gain = more.amount(of: length.kind)
      return length.amount > 0 && gain > 0 && left <= gain + 1e-6 ? max(0, left / gain) : nil
    }
    if let share = share(until: interval.length) {
      totals.add(more, share: share)
      guard hasIntervals else {
        state = .finished
        return endSplit() + summary
      }
      state = .resting
      return interval.restSeconds > 0 ? [] : endInterval()
    }
    guard !hasIntervals, splitCount < 255, let share = share(until: split, times: splitCount + 1)
    else {
      totals.add(more)
      return []
    }
    totals.add(more, share: share)
    defer { totals.add(more, share: 1 - share) }
    return endSplit()
  }

  private var workingState: PM5.WorkoutState {
    guard hasIntervals else { return .working }
    return interval.length.kind == .time ? .timeInterval : .distanceInterval
  }

  private mutating func endSplit() -> [PM5.Record] {
    let records = splitRecords
    (splitStart, splitCount) = (totals, splitCount + 1)
    return records
  }

  private mutating func endInterval() -> [PM5.Record] {
    let records = splitRecords
    earlierMetres += totals.metres.rounded() + rest.metres.rounded()
    (splitCount, rest) = (splitCount + 1, ErgTotals())
    if splitCount == workout.intervals.count {
      state = .finished
    } else {
      (totals, state) = (ErgTotals(), workingState)
    }
    return records
  }
}
