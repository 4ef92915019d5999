import FIT
import Training

/// The beats in FIT's `hr` messages. A strap stores them where it can't reach the watch, as in water,
/// and the watch chains them to the end of the file.
struct StoredHeartRate {
  static let kind = FITMessage.Kind(rawValue: 132)
  private static let ticksPerSecond = 1024.0
  private static let fractionalTimestamp = FITField<Double>(0, .uint16, scale: 32_768)
  private static let beatsPerMinute = FITField<[Double]>(6, .uint8)
  /// When each beat was, by the strap's own counter.
  private static let ticks = FITField<[Double]>(9, .uint32)
  /// The counter's low 12 bits, for two beats in three bytes.
  private static let packedTicks = FITField<[Double]>(10, .byte)

  /// A moment that is known by both clocks.
  private var anchor: (time: Double, ticks: Int)?
  private var lastTicks = 0
  /// By the Unix time at which each second ends.
  private var seconds: [Int: (sum: Int, count: Int)] = [:]

  mutating func add(_ message: FITMessage) {
    var beats = message[Self.ticks].map { Int(saturating: $0.clamped(to: 0...Double(UInt32.max))) }
    lastTicks = beats.last ?? lastTicks
    if let time = message[.timestamp], let first = beats.first {
      anchor = (Double(time) + (message[Self.fractionalTimestamp] ?? 0), first)
    }
    let packed = message.bytes(of: Self.packedTicks).map(Int.init)
    for number in 0..<packed.count * 2 / 3 {
      let (index, shift) = (number * 3 / 2, number % 2 * 4)
      let low = ((packed[index] | packed[index + 1] << 8) >> shift) & 0xFFF
      lastTicks += (low - lastTicks) & 0xFFF
      beats.append(lastTicks)
    }
    guard let anchor, seconds.count < SampleCollector.mostPoints else { return }
    for (ticks, rate) in zip(beats, message.bytes(of: Self.beatsPerMinute))
    where rate > 0 && rate < .max {
      let passed = Double(UInt32(truncatingIfNeeded: ticks - anchor.ticks)) / Self.ticksPerSecond
      let second = Int(saturating: (anchor.time + passed).rounded(.up))
      let known = seconds[second] ?? (0, 0)
      seconds[second] = (known.sum + Int(rate), known.count + 1)
    }
  }

  /// Gives each sample the mean of the latest second with beats. The strap is more exact than the
  /// watch's own sensor, so it wins.
  func merge(into samples: inout [Sample]) {
    guard !seconds.isEmpty else { return }
    for index in samples.indices {
      let time = samples[index].second
      let recent = (0...Series.longestHoldSeconds).lazy.compactMap { self.seconds[time - $0] }
      guard let beats = recent.first else { continue }
      samples[index].heartRateBpm = (Double(beats.sum) / Double(beats.count)).rounded()
    }
  }
}
