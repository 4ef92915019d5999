/// Draws a drill's lights and waits from a seed. The same plan and seed always give the same ones.
struct DrillDraw: Sendable {
  /// A wait in the dark, and what lights after it.
  struct Cue: Equatable, Sendable {
    let waitMs: Int
    /// One, or those of a combination.
    let targets: [Int]
    /// A second light, which makes the first a signal not to hit.
    var decoy: Int?
  }

  private let plan: DrillPlan
  private var state: UInt64
  private var previous: Int?
  private var holdsLeft = 0
  private(set) var drawn = 0

  init(_ plan: DrillPlan, seed: UInt32) {
    self.plan = plan
    state = UInt64(seed)
    if let percent = plan[.holdPercent], let count = plan[.count] {
      holdsLeft = max(1, (count * percent + 50) / 100)
    }
    // Seeds such as 1 and 2 start close together.
    for _ in 0..<4 { _ = number(in: 0...1) }
  }

  mutating func next() -> Cue {
    defer { drawn += 1 }
    if let sequence = plan.sequence {
      return Cue(waitMs: 0, targets: [sequence.steps[drawn].target])
    }
    let wait = number(in: (plan[.minWaitMs] ?? 0)...(plan[.maxWaitMs] ?? 0))
    if plan.kind == .combinations { return Cue(waitMs: wait, targets: pick(plan.combinations)) }
    var cue = Cue(waitMs: wait, targets: [target()])
    // Every turn has the same number of signals to hold, so that turns can be compared.
    if holdsLeft > 0, number(in: 1...max(1, (plan[.count] ?? 0) - drawn)) <= holdsLeft {
      holdsLeft -= 1
      cue.decoy = pick(plan.targets.filter { $0 != cue.targets[0] })
    }
    return cue
  }

  /// After a wait any target may come, so that none can be ruled out. With no wait, the same one
  /// again would look like a light that has stayed on.
  mutating func target() -> Int {
    let mayRepeat = plan[.minWaitMs] != nil || plan.targets.count == 1
    let target = pick(plan.targets.filter { mayRepeat || $0 != previous })
    previous = target
    return target
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[number(in: 0...choices.count - 1)]
  }

  /// From the high bits of a linear congruential generator, with Knuth's constants.
  private mutating func number(in range: ClosedRange<Int>) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return range.lowerBound + Int(((state >> 32) * UInt64(range.count)) >> 32)
  }
}
