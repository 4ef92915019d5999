/// How long a quantity had each value, to the nearest whole unit. Time in zones and load follow
/// from it for any limits, with no need of the samples.
package struct Histogram: Hashable, Sendable {
  package struct Band: Hashable, Sendable {
    package let value: Int
    package let seconds: Int

    package init(value: Int, seconds: Int) { (self.value, self.seconds) = (value, seconds) }
  }

  /// Those with any time, lowest first.
  package let bands: [Band]

  package init(bands: [Band] = []) { self.bands = bands }

  /// Takes the values of a ``Series``, which are one a second and never negative.
  package init(_ values: [Double]) {
    var counts = [Int](repeating: 0, count: Int((values.max() ?? 0) + 0.5) + 1)
    for value in values { counts[Int(value + 0.5)] += 1 }
    bands = counts.indices.filter { counts[$0] > 0 }.map { Band(value: $0, seconds: counts[$0]) }
  }

  package var seconds: Int { bands.reduce(0) { $0 + $1.seconds } }

  /// The sum over all seconds of a function of the value.
  func sum(_ perSecond: (Double) -> Double) -> Double {
    bands.reduce(0) { $0 + perSecond(Double($1.value)) * Double($1.seconds) }
  }
}
