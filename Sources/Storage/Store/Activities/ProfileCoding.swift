import Training

/// The stored form of an effort profile or a histogram: lists of unsigned varints, each after its
/// length. Values that rise are stored as their steps.
enum ProfileCoding {
  static func bytes(of histogram: Histogram) -> [UInt8] { encode([numbers(of: histogram)]) }

  static func bytes(of profile: EffortProfile) -> [UInt8] {
    encode([
      numbers(of: profile.power), numbers(of: profile.sustainedPower), profile.powerShape,
      profile.heartRateShape, numbers(of: profile.stretches.map { ($0.lowerBound, $0.count) }),
      [profile.hasPositions ? 1 : 0],
    ])
  }

  /// These two fail on damaged bytes. The figures that need them are then left out.
  static func histogram(from bytes: [UInt8]) -> Histogram? { decode(bytes)?.first.map(histogram) }

  static func profile(from bytes: [UInt8]) -> EffortProfile? {
    guard let lists = decode(bytes), lists.count >= 6 else { return nil }
    var profile = EffortProfile()
    (profile.power, profile.sustainedPower) = (histogram(lists[0]), histogram(lists[1]))
    (profile.powerShape, profile.heartRateShape) = (lists[2], lists[3])
    profile.stretches = pairs(lists[4]) { $0..<($0 + $1) }
    profile.hasPositions = lists[5] == [1]
    return profile
  }

  private static func numbers(of histogram: Histogram) -> [Int] {
    numbers(of: histogram.bands.map { ($0.value, $0.seconds) })
  }

  private static func numbers(of pairs: [(rising: Int, other: Int)]) -> [Int] {
    var (numbers, previous) = ([Int](), 0)
    for (rising, other) in pairs {
      numbers.append(rising - previous)
      numbers.append(other)
      previous = rising
    }
    return numbers
  }

  private static func histogram(_ numbers: [Int]) -> Histogram {
    Histogram(bands: pairs(numbers, Histogram.Band.init))
  }

  private static func pairs<Pair>(_ numbers: [Int], _ make: (Int, Int) -> Pair) -> [Pair] {
    var rising = 0
    return (0..<numbers.count / 2).map { index in
      rising += numbers[2 * index]
      return make(rising, numbers[2 * index + 1])
    }
  }

  private static func encode(_ lists: [[Int]]) -> [UInt8] {
    var bytes: [UInt8] = []
    for list in lists {
      for number in [list.count] + list {
        var rest = UInt32(clamping: number)
        while rest >= 0x80 {
          bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
          rest >>= 7
        }
        bytes.append(UInt8(rest))
      }
    }
    return bytes
  }

  private static func decode(_ bytes: [UInt8]) -> [[Int]]? {
    var offset = 0
    func next() -> Int? {
      var (value, shift) = (0, 0)
      while offset < bytes.count, shift < 32 {
        let byte = bytes[offset]
        offset += 1
        value |= Int(byte & 0x7F) << shift
        if byte < 0x80 { return value }
        shift += 7
      }
      return nil
    }
    var lists: [[Int]] = []
    while let count = next() {
      var list: [Int] = []
      list.reserveCapacity(min(count, bytes.count))
      for _ in 0..<count {
        guard let number = next() else { return nil }
        list.append(number)
      }
      lists.append(list)
    }
    return lists
  }
}
