/// A route's heights at equal steps, smoothed so that noise never becomes a wall.
struct ElevationProfile: Sendable {
  private let stepMetres: Double
  private let heights: [Double]
  /// In percent, one for each height.
  let grades: [Double]

  /// Takes the heights that are known, and how far along the route each is. There is at least one.
  init(heights known: [Double], at distances: [Double], lengthMetres: Double) {
    let steps = max(1, Int(saturating: lengthMetres / 10))
    let stepMetres = lengthMetres / Double(steps)
    let even = (0...steps).map {
      known.interpolated(at: distances.fractionalIndex(of: Double($0) * stepMetres))
    }
    let despiked = Self.filter(even, reach: 2) { $0.sorted()[$0.count / 2] }
    let heights = Self.filter(despiked, reach: 5) { $0.reduce(0, +) / Double($0.count) }
    grades = heights.indices.map { index in
      let (before, after) = (max(0, index - 2), min(steps, index + 2))
      return 100 * (heights[after] - heights[before]) / (Double(after - before) * stepMetres)
    }
    self.stepMetres = stepMetres
    self.heights = heights
  }

  var ascentMetres: Double {
    zip(heights, heights.dropFirst()).reduce(0) { $0 + max(0, $1.1 - $1.0) }
  }

  func height(at metres: Double) -> Double { heights.interpolated(at: metres / stepMetres) }
  func gradePercent(at metres: Double) -> Double { grades.interpolated(at: metres / stepMetres) }

  /// Near an end the window shrinks equally on each side, so that the end's height stays.
  private static func filter(
    _ values: [Double], reach: Int, _ combine: (ArraySlice<Double>) -> Double
  ) -> [Double] {
    values.indices.map { index in
      let reach = min(reach, index, values.count - 1 - index)
      return combine(values[(index - reach)...(index + reach)])
    }
  }
}
