/// Seeded chance, so that a simulation repeats exactly. The generator is SplitMix64.
struct Noise: Sendable {
  private var state: UInt64

  init(seed: UInt64) { state = seed }

  /// Evenly spread from 0 up to 1.
  mutating func fraction() -> Double {
    state &+= 0x9E37_79B9_7F4A_7C15
    let first = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    let second = (first ^ (first >> 27)) &* 0x94D0_49BB_1331_11EB
    return Double((second ^ (second >> 31)) >> 11) / Double(1 << 53)
  }

  /// Within `size` of 0, and mostly near 0.
  mutating func wobble(_ size: Double) -> Double { (fraction() - fraction()) * size }
}
