import Training
import WatthouseBasics
import WatthouseMaths

/// A place on a flat map, in metres east and north of the map's origin.
package struct Point: Hashable, Sendable {
  package var x: Double
  package var y: Double

  package init(_ x: Double, _ y: Double) {
    self.x = x
    self.y = y
  }

  /// The point at this distance from the origin, in degrees clockwise from north.
  init(bearing: Double, distance: Double) {
    self.init(Maths.sine(bearing.radians) * distance, Maths.cosine(bearing.radians) * distance)
  }

  static func + (a: Point, b: Point) -> Point { Point(a.x + b.x, a.y + b.y) }
  static func - (a: Point, b: Point) -> Point { Point(a.x - b.x, a.y - b.y) }
  static func * (a: Point, scale: Double) -> Point { Point(a.x * scale, a.y * scale) }

  func dot(_ other: Point) -> Double { x * other.x + y * other.y }
  func distance(to other: Point) -> Double { (other - self).dot(other - self).squareRoot() }
  func moved(toward other: Point, by fraction: Double) -> Point { self + (other - self) * fraction }

  /// In degrees clockwise from north, from -180 to 180.
  func bearing(to other: Point) -> Double { Maths.arctangent(other.x - x, other.y - y) * 180 / .pi }
}

extension Point: JSONValue, Codable {
  package static var schema: JSONSchema { .array(.number) }

  package init(from decoder: any Decoder) throws {
    var values = try decoder.unkeyedContainer()
    self.init(try values.decode(Double.self), try values.decode(Double.self))
  }

  package func encode(to encoder: any Encoder) throws { try [x, y].encode(to: encoder) }

  package var json: JSON { [x.rounded(places: 1), y.rounded(places: 1)].json }
}

extension Double {
  fileprivate var radians: Double { self * .pi / 180 }

  /// These degrees as the same direction from -180 to 180.
  var wrappedDegrees: Double { remainder(dividingBy: 360) }
}

extension Position {
  package var isValid: Bool { abs(latitude) <= 90 && abs(longitude) <= 180 }

  func moved(toward other: Position, by fraction: Double) -> Position {
    let east = (other.longitude - longitude).wrappedDegrees
    return Position(
      latitude: latitude + (other.latitude - latitude) * fraction,
      longitude: (longitude + east * fraction).wrappedDegrees)
  }
}

/// Flattens the globe around one position. Lengths are within 1% for 60 km to the north and south
/// of it, at middle latitudes.
struct Projection: Sendable {
  private static let metresPerDegree = 111_195.08
  let origin: Position
  private let metresPerDegreeEast: Double

  init(origin: Position) {
    self.origin = origin
    metresPerDegreeEast = Self.metresPerDegree * max(0.01, Maths.cosine(origin.latitude.radians))
  }

  func point(_ position: Position) -> Point {
    Point(
      (position.longitude - origin.longitude).wrappedDegrees * metresPerDegreeEast,
      (position.latitude - origin.latitude) * Self.metresPerDegree)
  }

  func position(_ point: Point) -> Position {
    Position(
      latitude: (origin.latitude + point.y / Self.metresPerDegree).clamped(to: -90...90),
      longitude: (origin.longitude + point.x / metresPerDegreeEast).wrappedDegrees)
  }
}
