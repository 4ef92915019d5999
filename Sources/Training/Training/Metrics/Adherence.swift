/// How closely a stretch of riding held its power target.
package struct Adherence: Hashable, Sendable {
  /// The mean target, over the seconds that have both a target and a power.
  package let targetWatts: Double
  /// How far the mean power was above the mean target, as a share of it.
  package let errorFraction: Double
  /// The share of the time spent within 5% of the target, or within 10 W if that is more.
  package let onTargetFraction: Double

  /// It fails if no sample in the range has both a target and a power.
  package init?(_ samples: [Sample], in range: Range<Int>) {
    var (seconds, targetJoules, joules, onTarget) = (0.0, 0.0, 0.0, 0.0)
    for index in range {
      guard let target = Series.Channel.target.value(in: samples[index]),
        let power = Series.Channel.power.value(in: samples[index])
      else { continue }
      let held = Double(samples.heldSeconds(at: index))
      seconds += held
      targetJoules += target * held
      joules += power * held
      if abs(power - target) <= max(10, target * 0.05) { onTarget += held }
    }
    guard targetJoules > 0 else { return nil }
    targetWatts = targetJoules / seconds
    errorFraction = joules / targetJoules - 1
    onTargetFraction = onTarget / seconds
  }
}
