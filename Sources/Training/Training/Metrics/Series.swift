/// One quantity of an activity, on a grid of one value a second.
///
/// A sample holds until the next if that is at most five seconds later, since some devices record
/// only every few seconds. A longer gap is a pause. Pauses and unknown values are left out.
package struct Series: Sendable {
  package typealias Channel = SampleChannel

  /// The longest gap between samples that is not a pause.
  package static let longestHoldSeconds = 5

  /// When each value was, in the activity's seconds.
  package private(set) var seconds: [Int] = []
  package private(set) var values: [Double] = []

  /// The series of all samples, or of those with an index in `range`.
  package init(_ channel: SampleChannel, of samples: [Sample], in range: Range<Int>? = nil) {
    let range = (range ?? samples.indices).drop { channel.value(in: samples[$0]) == nil }
    let most = range.reduce(0) { $0 &+ samples.heldSeconds(at: $1) }
    // Appending would take most of the time of a summary.
    var values: [Double] = []
    seconds = [Int](unsafeUninitializedCapacity: most) { seconds, secondCount in
      values = [Double](unsafeUninitializedCapacity: most) { values, valueCount in
        var count = 0
        channel.forEachValue(in: samples, at: range) { index, value in
          for offset in 0..<samples.heldSeconds(at: index) {
            seconds[count] = samples[index].second &+ offset
            values[count] = value
            count &+= 1
          }
        }
        (secondCount, valueCount) = (count, count)
      }
    }
    self.values = values
  }

  /// A series with no gaps.
  package init(values: [Double]) {
    self.values = values
    seconds = Array(values.indices)
  }

  package var sum: Double { values.reduce(0, +) }
  package var mean: Double? { values.isEmpty ? nil : sum / Double(values.count) }

  /// The seconds spent in each band of this width, from 0 up to the highest value.
  package func histogram(width: Double) -> [Int] {
    guard let highest = values.max() else { return [] }
    var counts = [Int](repeating: 0, count: Int(highest / width) + 1)
    for value in values { counts[Int(value / width)] += 1 }
    return counts
  }
}

extension [Sample] {
  /// How many seconds the sample at `index` stands for.
  package func heldSeconds(at index: Int) -> Int {
    guard index + 1 < count else { return 1 }
    let gap = self[index + 1].second &- self[index].second
    return gap >= 1 && gap <= Series.longestHoldSeconds ? gap : 1
  }

  /// The indices of each lap's samples.
  package var lapRanges: [Range<Int>] {
    let starts = indices.filter { $0 == 0 || self[$0].lap != self[$0 - 1].lap }
    return zip(starts, starts.dropFirst() + [count]).map { $0..<$1 }
  }
}
