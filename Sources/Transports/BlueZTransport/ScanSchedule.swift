/// When the radio listens for one particular device. The kernel scans without a gap, which slows
/// other links and a Raspberry Pi's Wi-Fi, so a device that has long been absent gets short bursts.
struct ScanSchedule: Sendable {
  /// How long the first scan lasts.
  var continuous = Duration.seconds(60)
  var burst = Duration.seconds(3)
  var period = Duration.seconds(12)

  /// Bursts begin at multiples of the period, so that those for several devices coincide.
  func nextBurst(after time: Duration) -> Duration { period * (Int(time / period) + 1) }
}
