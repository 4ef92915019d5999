#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

extension Position {
  /// The great-circle distance, by the haversine formula.
  package func metres(to other: Position) -> Double {
    let radians = Double.pi / 180
    let north = sin((other.latitude - latitude) * radians / 2)
    let east = sin((other.longitude - longitude) * radians / 2)
    let narrowing = cos(latitude * radians) * cos(other.latitude * radians)
    let haversine = north * north + narrowing * east * east
    return 2 * 6_371_008.8 * asin(haversine.clamped(to: 0...1).squareRoot())
  }
}
