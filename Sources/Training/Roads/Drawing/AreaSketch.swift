/// A city's largest waters, parks, woods and beaches, roughly, for its overview.
struct AreaSketch: Sendable {
  private static let mostPoints = 10_000

  private let bounds: Bounds
  private var areas: [(area: CityOverview.Area, size: Double)] = []

  /// What lies wholly outside `bounds` is left out.
  init(within bounds: Bounds) { self.bounds = bounds }

  /// A hole runs clockwise.
  mutating func add(_ layer: Layer, ring: [Point]) {
    let (own, grain) = (Bounds(ring), bounds.longerSide / 400)
    guard own.longerSide > 3 * grain, own.low.x < bounds.high.x, own.high.x > bounds.low.x,
      own.low.y < bounds.high.y, own.high.y > bounds.low.y
    else { return }
    let rough = ring.coarsened(to: grain)
    guard rough.count >= 3 else { return }
    areas.append((CityOverview.Area(layer: layer, ring: rough), abs(rough.area)))
  }

  /// Largest first, so that no hole is kept without the area around it.
  var largest: [CityOverview.Area] {
    var points = 0
    return areas.sorted { $0.size > $1.size }.map(\.area).prefix { area in
      points += area.ring.count
      return points <= Self.mostPoints
    }
  }
}
