import WatthouseMaths

extension Position {
  /// The great-circle distance, by the haversine formula.
  package func metres(to other: Position) -> Double {
    let radians = Double.pi / 180
    let north = Maths.sine((other.latitude - latitude) * radians / 2)
    let east = Maths.sine((other.longitude - longitude) * radians / 2)
    let narrowing = Maths.cosine(latitude * radians) * Maths.cosine(other.latitude * radians)
    let haversine = north * north + narrowing * east * east
    return 2 * 6_371_008.8 * Maths.arcsine(haversine.clamped(to: 0...1).squareRoot())
  }
}
