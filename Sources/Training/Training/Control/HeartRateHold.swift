/// Adjusts the power to keep a heart rate.
///
/// It is a PI controller for a heart that takes most of a minute to answer. The proportional part
/// acts on the pulse and not on the error, so that a new goal gives no kick. The gains scale with
/// FTP, since hearts span about the same beats however strong their owners are.
struct HeartRateHold: Sendable {
  private(set) var watts: Double
  private let ftpWatts: Double
  private var pulse = Smoothed(overSeconds: 4)

  init(from watts: Double, ftp: Power) {
    self.watts = watts
    ftpWatts = ftp.watts
  }

  /// The power to hold. While `isWorking` is false, the pulse says nothing about the load.
  mutating func watts(
    forBpm goal: Double, bpm: Double?, ceilingWatts: Double, isWorking: Bool, seconds: Double
  ) -> Double {
    let before = pulse.value
    if let now = pulse.follow(bpm, for: seconds) {
      let beats = (goal - now) * seconds / 45 - (now - (before ?? now))
      let limit = 0.01 * ftpWatts * seconds
      if isWorking { watts += (0.009 * ftpWatts * beats).clamped(to: (-2 * limit)...limit) }
    } else {
      // Without the strap, nothing says that this load is safe.
      watts = watts.moved(towards: min(watts, 0.45 * ftpWatts), by: 0.01 * ftpWatts * seconds)
    }
    watts = min(max(watts, 0.25 * ftpWatts), ceilingWatts)
    return watts
  }
}
