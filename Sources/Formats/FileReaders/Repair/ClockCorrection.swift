import Training
import WatthouseTrainingFiles

/// Turns times by a recorder's clock into times without its jumps.
struct ClockCorrection {
  /// Earlier times count from the device's power-on.
  static let firstRealTime = fitTimeZero + 0x1000_0000

  private var stretches: [(times: ClosedRange<Int>, shift: Int)] = []

  var hasJumps: Bool { !stretches.isEmpty }

  /// Closes the jumps. The clock that timed the most samples is taken to be right.
  init(closing gaps: Gaps, in samples: inout [Sample]) {
    let jumps = gaps.all.filter { $0.kind == .jump }
    guard !jumps.isEmpty else { return }
    let ranges = zip([0] + jumps.map(\.index), jumps.map(\.index) + [samples.count]).map { $0..<$1 }
    let step = min(gaps.usualSeconds, Series.longestHoldSeconds)
    var shifts = [0]
    for jump in jumps { shifts.append(shifts[shifts.count - 1] + step - jump.seconds) }
    let weights = ranges.map {
      (samples[$0.lowerBound].second >= Self.firstRealTime ? 1 : 0, $0.count)
    }
    let right = weights.indices.max { weights[$0] < weights[$1] } ?? 0
    for (range, shift) in zip(ranges, shifts.map { $0 - shifts[right] }) {
      let times = samples[range.lowerBound].second...samples[range.upperBound - 1].second
      stretches.append((times, shift))
      for index in range { samples[index].second += shift }
    }
  }

  /// The true time of a lap's or a session's start. One that both clocks showed goes by the right one.
  func corrected(_ time: Int) -> Int {
    func distance(to times: ClosedRange<Int>) -> Int { abs(time - time.clamped(to: times)) }
    let nearest = stretches.prefix(100).min {
      (distance(to: $0.times), abs($0.shift)) < (distance(to: $1.times), abs($1.shift))
    }
    return time + (nearest?.shift ?? 0)
  }
}
