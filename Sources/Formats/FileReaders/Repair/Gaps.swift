import Training

/// The timer starting or stopping, by the recorder's clock.
struct TimerEvent {
  let time: Int
  let isRunning: Bool
}

/// The steps between samples that go backwards or last over five seconds, and what each one means.
struct Gaps {
  enum Kind {
    case pause
    /// Nothing was recorded, but the ride went on.
    case ridden
    /// The clock was set, and no time passed.
    case jump
  }

  struct Gap {
    /// The sample after it.
    let index: Int
    let seconds: Int
    var kind: Kind
  }

  /// A longer gap is a clock that jumped, not a rest.
  static let longestPauseSeconds = 7 * 86_400
  /// After this, a timer that runs was forgotten.
  private static let longestRiddenSeconds = 2 * 3600
  /// Garmin's "smart recording" leaves gaps of up to this outdoors.
  static let longestSmartSeconds = 25

  private(set) var all: [Gap] = []
  /// The median step between samples.
  private(set) var usualSeconds = 1
  /// Whether gaps are the recorder's habit.
  private(set) var isSparse = false

  init(in samples: [Sample], timer: [TimerEvent], totals: StatedTotals) {
    var counts = [Int](repeating: 0, count: 16 * 60)
    var heldSeconds = 0
    for index in samples.indices.dropFirst() {
      let seconds = samples[index].second - samples[index - 1].second
      if counts.indices.contains(seconds) { counts[seconds] += 1 }
      if seconds > 0, seconds <= Series.longestHoldSeconds {
        heldSeconds += seconds
      } else {
        let isJump = seconds < 0 || seconds > Self.longestPauseSeconds
        all.append(Gap(index: index, seconds: seconds, kind: isJump ? .jump : .pause))
      }
    }
    guard !all.isEmpty else { return }
    var half = (samples.count - 1) / 2
    usualSeconds =
      counts.firstIndex { count in
        half -= count
        return half < 0
      } ?? 1
    findWrongTimes()

    let stops = Self.stops(in: timer)
    let open = all.indices.filter { number in
      let end = samples[all[number].index].second
      return all[number].kind == .pause && !Self.isStopped(end - all[number].seconds..<end, stops)
    }
    isSparse = open.count >= 3 && open.count * 20 >= samples.count
    let recorded = Double(heldSeconds + all.count * min(usualSeconds, Series.longestHoldSeconds))
    let shortest = open.sorted { all[$0].seconds < all[$1].seconds }
    // A time that is well short of what was recorded is that of a part only.
    if let seconds = totals.seconds, seconds > 0.9 * recorded - 10 {
      markRidden(shortest, secondsLeft: seconds - Double(heldSeconds + all.count))
    } else if timer.contains(where: \.isRunning) {
      markRidden(shortest, secondsLeft: .infinity)
    } else {
      markHabitual(open, sampleCount: samples.count)
    }
    guard let elapsed = totals.elapsedSeconds, elapsed > 0.9 * recorded - 10 else { return }
    let span = all.reduce(heldSeconds) { $0 + ($1.kind == .jump ? usualSeconds : $1.seconds) }
    markJumps(shortest.reversed(), excessSeconds: Double(span) - elapsed)
  }

  /// A few points with a wrong time make two jumps, of which the second undoes the first.
  private mutating func findWrongTimes() {
    for number in all.indices.dropFirst() {
      let (first, second) = (all[number - 1].seconds, all[number].seconds)
      guard min(first, second) < 0, max(first, second) > 0,
        abs(first + second - 2 * usualSeconds) <= Series.longestHoldSeconds
      else { continue }
      (all[number - 1].kind, all[number].kind) = (.jump, .jump)
    }
  }

  /// Gives the timer's spare time to the gaps, in this order.
  private mutating func markRidden(_ numbers: [Int], secondsLeft: Double) {
    var secondsLeft = secondsLeft
    for number in numbers where all[number].seconds <= Self.longestRiddenSeconds {
      let seconds = Double(all[number].seconds - 1)
      guard secondsLeft >= max(0.7 * seconds, seconds - 60) else { return }
      all[number].kind = .ridden
      secondsLeft -= seconds
    }
  }

  /// With no word of a timer, a gap is ridden if the recorder leaves such gaps all the time.
  private mutating func markHabitual(_ numbers: [Int], sampleCount: Int) {
    let longest = max(Self.longestSmartSeconds, 3 * usualSeconds)
    let usual = numbers.filter { all[$0].seconds <= longest }
    guard usual.count >= 10, usual.count * 20 >= sampleCount else { return }
    for number in usual { all[number].kind = .ridden }
  }

  /// Gaps that the stated elapsed time has no room for are jumps.
  private mutating func markJumps(_ numbers: [Int], excessSeconds: Double) {
    var excess = excessSeconds
    for number in numbers where all[number].kind == .pause {
      let seconds = Double(all[number].seconds - usualSeconds)
      guard excess >= 0.9 * seconds, seconds > 10 else { continue }
      all[number].kind = .jump
      excess -= seconds
    }
  }

  /// The times in which the timer stood, in order.
  private static func stops(in events: [TimerEvent]) -> [Range<Int>] {
    var (stops, since) = ([Range<Int>](), Int?.none)
    for event in events.sorted(by: { $0.time < $1.time }) {
      if event.isRunning, let since { stops.append(since..<event.time) }
      since = event.isRunning ? nil : since ?? event.time
    }
    return stops + (since.map { [$0..<Int.max] } ?? [])
  }

  private static func isStopped(_ gap: Range<Int>, _ stops: [Range<Int>]) -> Bool {
    var (low, high) = (0, stops.count)
    while low < high {
      let middle = (low + high) / 2
      if stops[middle].upperBound <= gap.lowerBound { low = middle + 1 } else { high = middle }
    }
    let overlaps = stops[low...].lazy.prefix(10).map { $0.clamped(to: gap).count }
    return overlaps.reduce(0, +) > min(gap.count / 2, Series.longestHoldSeconds)
  }
}
