import Training
import WatthouseMaths

/// A steady step of a generated workout, before it is put in watts, pace or heart rate.
struct Piece: Hashable, Sendable {
  enum Rate: Sendable { case usual, low, high }

  /// At least 30, which ``Swift/Array/load(by:)`` relies on.
  var seconds: Int
  /// Of threshold.
  var percent: Int
  var rate = Rate.usual
  var cue: String?
  var halfwayCue: String?

  init(_ seconds: Int, _ percent: Int, _ rate: Rate = .usual, cue: String? = nil) {
    (self.seconds, self.percent, self.rate, self.cue) = (seconds, percent, rate, cue)
  }
}

extension [Piece] {
  var seconds: Int { reduce(0) { $0 + $1.seconds } }

  /// The load that a ride of them has. A plan weighs thousands of workouts, so it is worked out by
  /// the step and not by the second: the 30 s mean goes from each step to the next in a line.
  func load(by gauge: Gauge) -> Double {
    var (sum, time) = (0.0, 0.0)
    var before: Double?
    for piece in self {
      let value = gauge.fraction(ofTargetFor: piece.percent)
      sum += value * value * value * value * Double(piece.seconds - 29)
      if let before { sum += Self.sumOfFourthPowers(from: before, by: (value - before) / 30) }
      time += Double(piece.seconds)
      before = value
    }
    return time >= 30 ? time / 36 * (sum / (time - 29)).squareRoot() : 0
  }

  /// Of the 29 means between two steps. The factors are the binomial ones, times the sums of the
  /// powers of 1 to 29.
  private static func sumOfFourthPowers(from start: Double, by step: Double) -> Double {
    var sum = 29 * start + 1740 * step
    sum = sum * start + 51330 * step * step
    sum = sum * start + 756_900 * step * step * step
    return sum * start + 4_463_999 * step * step * step * step
  }

  /// Whether a tenth of a W′ of 20 kJ is always left, with critical power at this FTP.
  func canBeFinished(ftp: Double) -> Bool {
    var spent = 0.0
    for piece in self {
      let joules = ftp * Double(piece.percent - 100) / 100 * Double(piece.seconds)
      spent = joules > 0 ? spent + joules : spent * Maths.exponential(joules / 20_000)
      if spent > 18_000 { return false }
    }
    return true
  }
}
