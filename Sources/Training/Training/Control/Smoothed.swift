/// A value that follows its input with a first-order lag.
struct Smoothed: Sendable {
  private let timeConstant: Double
  private(set) var value: Double?

  init(overSeconds timeConstant: Double, from value: Double? = nil) {
    self.timeConstant = timeConstant
    self.value = value
  }

  /// An unknown input makes the value unknown, and the next known one starts it afresh.
  @discardableResult
  mutating func follow(_ input: Double?, for seconds: Double) -> Double? {
    value = input.map { input in
      let old = value ?? input
      return old + (input - old) * seconds / (timeConstant + seconds)
    }
    return value
  }
}

extension Double {
  /// Moved towards a goal, by `step` at most.
  func moved(towards goal: Double, by step: Double) -> Double {
    self + (goal - self).clamped(to: -step...step)
  }
}
