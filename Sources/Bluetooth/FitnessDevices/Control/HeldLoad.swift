import FitnessUnits

/// What a trainer may be holding of this program's targets. It outlives links, as the load does.
struct HeldLoad {
  /// Whether a load may have reached the trainer since it last took a light one.
  private(set) var mayBeHeavy = false
  /// The latest target that it accepted.
  private var accepted: TrainerTarget?
  /// How many attempts in a row to send a target, or to get control for one, have failed.
  private var failures = 0

  /// Whether a light load must get through before anything else. It must if it is wanted, and also
  /// if the target keeps failing and may be lighter than what the trainer has.
  func owesLight(wanting target: TrainerTarget?) -> Bool {
    guard mayBeHeavy, let target else { return mayBeHeavy }
    return failures >= 2 && accepted.map(target.isAtLeast) != true
  }

  mutating func took(_ target: TrainerTarget) {
    (mayBeHeavy, accepted, failures) = (!target.isLight, target, 0)
  }

  mutating func tookLight() { (mayBeHeavy, accepted) = (false, nil) }
  mutating func gotControl() { failures = 0 }
  mutating func failed() { failures += 1 }
  /// For a target that got no answer, or one that a crashed process may have left.
  mutating func suspectLoad() { mayBeHeavy = true }
}

extension TrainerTarget {
  /// In the order in which they are tried. A level road feels best.
  static let lightLoads: [Self] = [
    .grade(Grade(percent: 0)), .power(Power(watts: 0)), .resistance(fraction: 0),
  ]

  var isLight: Bool { Self.lightLoads.contains { $0.isAtLeast(self) } }

  /// Loads of different kinds cannot be compared.
  fileprivate func isAtLeast(_ other: Self) -> Bool {
    switch (self, other) {
    case (.power(let one), .power(let other)): one.watts >= other.watts
    case (.resistance(let one), .resistance(let other)): one >= other
    case (.grade(let one), .grade(let other)): one.percent >= other.percent
    default: false
    }
  }
}
