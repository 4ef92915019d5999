import WatthouseMaths

extension Town {
  /// The town with its hills, ready to ride.
  package static func build() throws(CityError) -> BuiltCity {
    var town = try BuiltCity(map())
    let own = town.city.projection
    town.city.hills = Hills(town.city.graph) { height(at: projection.point(own.position($0))) }
    return town
  }

  /// The land rises from the sea and the river to a hill on each bank, with mountains behind.
  private static func height(at point: Point) -> Double {
    func rise(_ value: Double, from start: Double, to end: Double) -> Double {
      let share = ((value - start) / (end - start)).clamped(to: 0...1)
      return share * share * (3 - 2 * share)
    }
    func hill(_ top: Point, metres: Double, radius: Double) -> Double {
      metres * Maths.exponential(-(point - top).dot(point - top) / (radius * radius))
    }
    let near =
      8 + hill(Point(480, 1250), metres: 46, radius: 560)
      + hill(Point(2350, 1050), metres: 27, radius: 450)
    let far =
      hill(Point(-1500, 2600), metres: 330, radius: 850)
      + hill(Point(300, 3900), metres: 460, radius: 900)
      + hill(Point(3700, 3300), metres: 380, radius: 900)
    return (near + far) * rise(point.y, from: 40, to: 650)
      * rise(abs(point.x - 1555), from: 110, to: 700)
  }
}
