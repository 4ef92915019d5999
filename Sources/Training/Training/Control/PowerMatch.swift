/// Makes a separate power meter read the ERG target.
///
/// It measures how many watts the meter shows for each watt asked of the trainer, and divides the
/// target by that. The ratio does not depend on what is asked, so there is no loop that can hunt.
/// What a step lost or gained while the trainer caught up is made good by at most 2%.
struct PowerMatch: Sendable {
  /// What it has learned, which outlives steps, drop-outs and a crash.
  struct Memory: Hashable, Codable, Sendable {
    struct Level: Hashable, Codable, Sendable {
      var watts: Double
      var ratio: Double
    }

    /// The first guess errs on the light side, so that a meter that reads high never overshoots.
    var ratio = 1.08
    var hasLearned = false
    /// Trainers err differently at different powers. These are the latest levels, oldest first.
    var levels: [Level] = []
  }

  /// Beyond this, the two devices are not measuring the same thing.
  private static let plausibleRatios = 0.7...1.4
  /// The span of the average, once there is that much to average.
  private static let longestSeconds = 30.0

  private(set) var memory: Memory
  /// How many seconds of measurement the ratio is worth.
  private var weightSeconds = 2.0
  /// The time since the target jumped, and since the trainer last failed to hold it.
  private var levelSeconds = 0.0
  private var steadySeconds = 0.0
  /// The work that this level is short of so far.
  private var owedJoules = 0.0
  private var lastWatts: Double?
  private var meter = Smoothed(overSeconds: 0.5)

  init(_ memory: Memory = Memory()) { self.memory = memory }

  /// What to ask of the trainer.
  ///
  /// - Parameters:
  ///   - meterWatts: `nil` while the rider has stopped or the load is released.
  ///   - obeys: Whether the trainer has the full target and, as far as it can tell, holds it.
  ///   - lag: How many seconds the trainer takes to get halfway to a new target.
  mutating func watts(
    for wanted: Double, meterWatts: Double?, obeys: Bool, lag: Double, seconds: Double
  ) -> Double {
    if abs(wanted - (lastWatts ?? 0)) > 0.04 * wanted { changeLevel(to: wanted) }
    lastWatts = wanted
    levelSeconds += seconds
    if let meterWatts, levelSeconds > lag {
      owedJoules += (wanted - meterWatts) * seconds
      owedJoules = owedJoules.clamped(to: (-5 * wanted)...(5 * wanted))
    }
    // While the ratio is still uncertain, its error and this one could add up to an overshoot.
    let most = 0.02 * wanted * weightSeconds / Self.longestSeconds
    let aim = wanted.moved(towards: wanted + owedJoules / 45, by: most)

    steadySeconds = meterWatts == nil || !obeys ? 0 : steadySeconds + seconds
    // At first the lag is only a guess.
    let isSettled = steadySeconds > (memory.hasLearned ? 4 : 8) && levelSeconds > 4 + 2.5 * lag
    if let measured = meter.follow(meterWatts, for: seconds), isSettled, wanted >= 40 {
      learn(measured / aim * memory.ratio, seconds: seconds)
    }
    return aim / memory.ratio
  }

  private mutating func learn(_ ratio: Double, seconds: Double) {
    guard Self.plausibleRatios.contains(ratio) else { return }
    weightSeconds = min(weightSeconds + seconds, Self.longestSeconds)
    let goal = memory.ratio + (ratio - memory.ratio) * seconds / weightSeconds
    memory.ratio = memory.ratio.moved(towards: goal, by: 0.03 * seconds)
    memory.hasLearned = true
  }

  private mutating func changeLevel(to watts: Double) {
    func isNear(_ one: Double, _ other: Double) -> Bool { abs(one - other) <= 0.12 * other }
    if let lastWatts, steadySeconds > 10, memory.hasLearned {
      memory.levels = memory.levels.filter { !isNear($0.watts, lastWatts) }.suffix(7)
      memory.levels.append(Memory.Level(watts: lastWatts, ratio: memory.ratio))
    }
    let known = memory.levels.last { isNear($0.watts, watts) }
    memory.ratio = known?.ratio ?? memory.ratio
    if memory.hasLearned { weightSeconds = known == nil ? 8 : 15 }
    (levelSeconds, steadySeconds, owedJoules) = (0, 0, 0)
  }
}
