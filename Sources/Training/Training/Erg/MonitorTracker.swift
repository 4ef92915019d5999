import FitnessUnits
import WatthouseBasics

/// Follows a Concept2 monitor through its workouts and intervals, whose counts all restart.
///
/// The monitor's word on a split can come just before the split's end shows, just after it, or only
/// after the rest. So a split is closed when either comes, and corrected when the word does. One
/// whose word never comes stays marked as an estimate.
struct MonitorTracker: Hashable, Codable, Sendable {
  private struct Place: Hashable, Codable, Sendable {
    var phase: MonitorState.Phase
    var hasIntervals: Bool
    var seconds: Double
    var metres: Double
    var earlierMetres: Double
    var length: ErgLength?

    init(_ state: MonitorState) {
      (phase, hasIntervals, length) = (state.phase, state.hasIntervals, state.length)
      (seconds, metres, earlierMetres) = (state.seconds, state.metres, state.earlierMetres)
    }
  }

  /// Two times this close are of the same split.
  private static let sameSplitSeconds = 3.0

  /// All that the monitor has counted during the ride.
  private(set) var metres = 0.0
  /// The interval in hand, from 0.
  private(set) var interval = 0
  /// Whether the last split is closed and the monitor's word on it is still to come.
  private(set) var awaitsSplit = false
  private var last: Place?
  private var countedMetres = 0.0
  private var splitStartSeconds = 0.0
  private var splitStartMetres = 0.0
  private var isWorkClosed = false
  /// Whether the open split began with the tail of an earlier one.
  private var holdsTail = false
  private var lastSplit: MonitorState.Split?
  /// The index in the log of the split that the monitor stated last.
  private var statedIndex: Int?
  /// After a drop-out, the monitor's count of intervals is believed for this many packets.
  private var packetsToCatchUp = 0

  var hasHeard: Bool { last != nil }
  var hasIntervals: Bool { last?.hasIntervals == true }
  var isResting: Bool { last?.phase == .resting }
  var isWorking: Bool { last?.phase == .working }

  mutating func take(_ state: MonitorState, afterDropOut: Bool, into log: inout ErgLog) {
    if last == nil { join(state, in: &log) }
    guard let before = last else { return }
    last = Place(state)
    packetsToCatchUp = afterDropOut ? 12 : max(0, packetsToCatchUp - 1)
    if beginsWorkout(state, after: before) {
      closeWork(of: before, isComplete: false, in: &log)
      log.beginPiece()
      (countedMetres, splitStartSeconds, splitStartMetres) = (0, 0, 0)
      (interval, isWorkClosed, holdsTail) = (0, false, false)
    } else if state.hasIntervals, let next = nextInterval(state, after: before) {
      closeWork(of: before, isComplete: true, in: &log)
      (interval, isWorkClosed) = (next, false)
    }
    if state.phase != .waiting {
      metres += max(0, state.workoutMetres - countedMetres)
      countedMetres = max(countedMetres, state.workoutMetres)
    }
    if state.phase == .working || (state.phase.isOver && before.phase == .working) {
      measure(state, in: &log)
    }
    if state.phase == .resting || state.phase.isOver {
      closeWork(of: state.phase.isOver ? Place(state) : before, isComplete: true, in: &log)
    }
    if state.phase == .resting, awaitsSplit { log.rest(at: state.metres) }
    if let split = state.lastSplit, split != lastSplit { take(split, in: state, into: &log) }
    if log.open.seconds > Self.sameSplitSeconds, state.phase == .working { awaitsSplit = false }
  }

  /// What the monitor counted before the ride began is left out, unless it is of the interval in
  /// hand or of the first strokes.
  private mutating func join(_ state: MonitorState, in log: inout ErgLog) {
    (last, lastSplit) = (Place(state), state.lastSplit)
    isWorkClosed = state.phase.isOver || state.phase == .resting
    if state.hasIntervals, state.phase == .working {
      countedMetres = state.earlierMetres
    } else if isWorkClosed || state.seconds >= 5 {
      countedMetres = state.workoutMetres
      (splitStartSeconds, splitStartMetres) = (state.seconds, state.metres)
      if state.phase == .working { log.noteFlyingStart() }
    }
  }

  private func beginsWorkout(_ state: MonitorState, after before: Place) -> Bool {
    if state.phase.isOver || before.phase == .waiting { return false }
    if state.phase == .waiting || before.phase.isOver { return true }
    if state.hasIntervals != before.hasIntervals { return true }
    return state.hasIntervals
      ? state.earlierMetres < before.earlierMetres - 5 : state.seconds < before.seconds - 1
  }

  private func nextInterval(_ state: MonitorState, after before: Place) -> Int? {
    guard state.phase == .working || state.phase == .resting, before.phase != .waiting else {
      return nil
    }
    let hasRestarted =
      before.phase == .resting || state.seconds < before.seconds - 1
      || state.earlierMetres > before.earlierMetres
    if state.phase == .working, hasRestarted { return interval + 1 }
    guard packetsToCatchUp > 0, let finished = state.finishedIntervals else { return nil }
    let stated = state.phase == .working ? finished : finished - 1
    return stated > interval ? stated : nil
  }

  private func measure(_ state: MonitorState, in log: inout ErgLog) {
    guard !isWorkClosed else { return }
    log.open.seconds = max(0, state.seconds - splitStartSeconds)
    log.open.metres = max(0, state.metres - splitStartMetres)
  }

  /// `isComplete` says that the monitor went on from it, and so that it reached its set length.
  private mutating func closeWork(of place: Place, isComplete: Bool, in log: inout ErgLog) {
    guard !isWorkClosed else { return }
    isWorkClosed = true
    // The last status of an interval comes half a second before its end, or more in a drop-out.
    if place.hasIntervals, place.phase == .working, log.open.metres > 0, place.metres > 0,
      place.seconds > 0
    {
      let speed = place.metres / place.seconds
      let left =
        place.length?.seconds.map { $0 - place.seconds }
        ?? place.length?.metres.map { ($0 - place.metres) / speed } ?? 0
      if left > 0, isComplete || left <= 1.5 { log.work(seconds: left, metres: left * speed) }
    }
    guard log.close(isInterval: place.hasIntervals) else { return }
    awaitsSplit = true
    if !place.phase.isOver, place.length != nil { log.doubtLast() }
  }

  private mutating func take(
    _ split: MonitorState.Split, in state: MonitorState, into log: inout ErgLog
  ) {
    let isRepeat =
      lastSplit.map {
        ($0.number, $0.seconds, $0.metres) == (split.number, split.seconds, split.metres)
      }
      ?? false
    lastSplit = split
    if isRepeat {
      if statedIndex == log.splits.count - 1 { log.correctLast(with: split) }
      return
    }
    statedIndex = nil
    if awaitsSplit, let closed = log.splits.last {
      awaitsSplit = false
      guard closed.isInterval || abs(closed.seconds - split.seconds) <= Self.sameSplitSeconds
      else { return }
    } else if state.phase != .working || isWorkClosed {
      return
    } else if state.hasIntervals {
      isWorkClosed = true
      guard close(as: split, isInterval: true, in: &log) else { return }
    } else {
      defer { measure(state, in: &log) }
      guard closeSplitOfPiece(split, in: &log) else { return }
    }
    log.correctLast(with: split)
    statedIndex = log.splits.count - 1
  }

  /// Tells whether the log's last split is the monitor's. It is not if the ride began in its middle.
  private mutating func closeSplitOfPiece(_ split: MonitorState.Split, in log: inout ErgLog) -> Bool
  {
    let excess = log.open.seconds - split.seconds
    // A ride that begins near a split's end would have a first split of a few metres.
    if log.pieceSplits.isEmpty, splitStartSeconds > 0, !holdsTail,
      split.endSeconds - splitStartSeconds < split.seconds / 2
    {
      holdsTail = true
      return false
    }
    defer { holdsTail = false }
    if holdsTail || abs(excess) > Self.sameSplitSeconds {
      // The splits that a drop-out hid become one, so that the piece's totals are right.
      let isWhole = excess > 0 && !holdsTail
      let own = isWhole ? (split.seconds, split.metres) : (0, 0)
      let seconds = split.endSeconds.rounded(places: 1) - own.0
      let metres = split.endMetres.rounded() - own.1
      (log.open.seconds, log.open.metres) = (seconds - splitStartSeconds, metres - splitStartMetres)
      log.close(isInterval: false)
      (splitStartSeconds, splitStartMetres) = (seconds, metres)
      guard isWhole else { return false }
    }
    splitStartSeconds += split.seconds
    splitStartMetres += split.metres
    return close(as: split, isInterval: false, in: &log)
  }

  private func close(as split: MonitorState.Split, isInterval: Bool, in log: inout ErgLog) -> Bool {
    (log.open.seconds, log.open.metres) = (split.seconds, split.metres)
    return log.close(isInterval: isInterval)
  }
}
