/// SplitMix64. A seed must give the same shift and the same town for ever, and the standard
/// library does not promise that of its own ways to pick.
struct Dice {
  private var state: UInt64

  init(seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  mutating func roll(below limit: Int) -> Int {
    state &+= 0x9E37_79B9_7F4A_7C15
    var value = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ (value >> 27)) &* 0x94D0_49BB_1331_11EB
    return Int((value ^ (value >> 31)) % UInt64(limit))
  }

  mutating func roll(in range: ClosedRange<Double>) -> Double {
    range.lowerBound + (range.upperBound - range.lowerBound) * Double(roll(below: 1001)) / 1000
  }

  mutating func pick<Element>(from elements: [Element]) -> Element {
    elements[roll(below: elements.count)]
  }
}
