import Training

package enum RouteError: Error, Equatable, CustomStringConvertible {
  case tooShort
  case tooLong(kilometres: Int)

  package var description: String {
    switch self {
    case .tooShort: "there is no line to ride: a route needs positions at least 10 m apart"
    case .tooLong(let kilometres):
      "the route is \(kilometres) km long and the limit is \(Route.longestKilometres) km: "
        + "split it, or remove points that lie far off the road"
    }
  }
}

/// A track made fit to ride: cleaned, measured and smoothed.
package struct Route: Sendable {
  static let longestKilometres = 10_000
  /// Smoothing cannot mend a terrain model that is wrong for hundreds of metres.
  private static let steepestPercent = 25.0

  package let name: String
  private let positions: [Position]
  let distances: [Double]
  private let profile: ElevationProfile?

  package init(_ track: Track) throws(RouteError) {
    var positions: [Position] = []
    var distances: [Double] = []
    var heights: [Double] = []
    var heightDistances: [Double] = []
    var length = 0.0
    positions.reserveCapacity(track.points.count)
    distances.reserveCapacity(track.points.count)
    for point in Self.located(track.points) {
      let step = positions.last?.metres(to: point.position)
      if step != 0 {
        length += step ?? 0
        positions.append(point.position)
        distances.append(length)
      }
      if let height = point.altitudeMetres, height > -500, height < 20_000,
        heightDistances.last != length
      {
        heights.append(height)
        heightDistances.append(length)
      }
    }
    guard length >= 10 else { throw .tooShort }
    let kilometres = Int(saturating: length / 1000)
    guard kilometres <= Self.longestKilometres else { throw .tooLong(kilometres: kilometres) }
    name = track.name
    self.positions = positions
    self.distances = distances
    profile =
      heights.isEmpty
      ? nil : ElevationProfile(heights: heights, at: heightDistances, lengthMetres: length)
  }

  /// A receiver without a fix writes 0° N 0° E, so that counts only on a track that is near it.
  private static func located(_ points: [Track.Point]) -> some Sequence<Track.Point> {
    let noFix = Position(latitude: 0, longitude: 0)
    let firstFix = points.first { $0.position.isValid && $0.position != noFix }
    let isNear = firstFix.map { $0.position.metres(to: noFix) < 50_000 } ?? false
    return points.lazy.filter { $0.position.isValid && (isNear || $0.position != noFix) }
  }

  package var lengthMetres: Double { distances[distances.count - 1] }
  package var hasElevation: Bool { profile != nil }

  package func position(at metres: Double) -> Position {
    let index = distances.fractionalIndex(of: metres)
    let before = min(Int(index), positions.count - 2)
    return positions[before].moved(toward: positions[before + 1], by: index - Double(before))
  }

  package func altitudeMetres(at metres: Double) -> Double? { profile?.height(at: metres) }

  /// The slope to ride, which is flat where heights are unknown.
  package func grade(at metres: Double) -> Grade {
    let percent = profile?.gradePercent(at: metres) ?? 0
    return Grade(percent: percent.clamped(to: -Self.steepestPercent...Self.steepestPercent))
  }

  package var summary: RouteSummary {
    RouteSummary(
      name: name, distanceM: lengthMetres, ascentM: profile?.ascentMetres,
      minGradePercent: profile?.grades.min(), maxGradePercent: profile?.grades.max())
  }

  /// The line and the heights at equal steps of 10 m, or as much more as `mostSteps` demands.
  package func drawing(mostSteps: Int) -> RouteDrawing {
    let steps = Int(saturating: lengthMetres / 10).clamped(to: 1...mostSteps)
    let step = lengthMetres / Double(steps)
    let marks = (0...steps).map { Double($0) * step }
    let projection = Projection(origin: position(at: lengthMetres / 2))
    let line: [Point] = marks.map { projection.point(position(at: $0)) }
    let heights = profile.map { profile in marks.map { profile.height(at: $0).rounded(places: 2) } }
    return RouteDrawing(
      stepM: step, lineM: line, altitudesM: heights,
      latitudeDeg: projection.origin.latitude.rounded(places: 1))
  }
}
