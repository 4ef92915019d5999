import Training

/// A point that may have a height.
protocol HasHeight {
  var altitudeMetres: Double? { get set }
  /// How far away a later point is, as well as is known.
  func metres(toward later: Self) -> Double
}

extension Track.Point: HasHeight {
  func metres(toward later: Self) -> Double { position.metres(to: later.position) }
}

extension Sample: HasHeight {
  func metres(toward later: Self) -> Double {
    later.position.flatMap { position?.metres(to: $0) } ?? 15 * Double(later.second - second)
  }
}

extension Array where Element: HasHeight {
  /// Writers put 0 for a height that they do not know. That shows as a cliff beside it, which a road
  /// at sea level does not have.
  mutating func removeFalseZeroHeights() {
    func isCliff(_ first: Int, _ second: Int) -> Bool {
      let rise = abs((self[second].altitudeMetres ?? 0) - (self[first].altitudeMetres ?? 0))
      return rise > 15 && rise > 0.3 * self[first].metres(toward: self[second])
    }
    var searched = 0
    while let first = self[searched...].firstIndex(where: { $0.altitudeMetres == 0 }) {
      let before = self[..<first].lastIndex { $0.altitudeMetres != nil }
      let after = self[first...].firstIndex { $0.altitudeMetres ?? 0 != 0 }
      searched = after ?? count
      let last = self[..<searched].lastIndex { $0.altitudeMetres != nil } ?? first
      guard before.map({ isCliff($0, first) }) == true || after.map({ isCliff(last, $0) }) == true
      else { continue }
      for index in first...last { self[index].altitudeMetres = nil }
    }
  }
}
