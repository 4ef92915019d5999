/// SplitMix64, so that a property test meets the same cases on every run.
package struct SeededRandom: RandomNumberGenerator, Sendable {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func int(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }

  package mutating func bytes(count: Int) -> [UInt8] {
    (0..<count).map { _ in UInt8(truncatingIfNeeded: next()) }
  }

  /// A copy with a few bytes changed, and sometimes cut short.
  package mutating func damaging(_ original: [UInt8]) -> [UInt8] {
    guard !original.isEmpty else { return original }
    var bytes = original
    for _ in 0..<int(1...4) { bytes[int(0...bytes.count - 1)] = UInt8(int(0...255)) }
    return int(0...3) == 0 ? Array(bytes.prefix(int(0...bytes.count))) : bytes
  }
}
