package enum CityError: Error, Equatable, CustomStringConvertible {
  case tooSmall
  case tooWide(kilometres: Int)
  case tooManyStreets

  package var description: String {
    switch self {
    case .tooSmall: "the map has too few connected streets to ride: export a larger area"
    case .tooWide(let kilometres):
      "the streets span \(kilometres) km and the limit is \(BuiltCity.widestKilometres) km: "
        + "export one town or city"
    case .tooManyStreets:
      "the map has over \(BuiltCity.mostStreetKilometres) km of streets: export a smaller area"
    }
  }
}

/// A city and its pictures, made from a map.
package struct BuiltCity: Sendable {
  static let widestKilometres = 400
  static let mostStreetKilometres = 200_000

  package var city: City
  /// What ``Tile/init(bytes:)`` reads. Squares with nothing to draw are left out.
  package let tiles: [Cell: [UInt8]]
  let areas: [CityOverview.Area]

  package init(_ map: StreetMap) throws(CityError) {
    let (stretches, vertices) = map.stretches()
    guard stretches.reduce(0, { $0 + $1.metres }) <= Double(Self.mostStreetKilometres) * 1000 else {
      throw .tooManyStreets
    }
    let isKept = stretches.largestPart(vertices: vertices)
    let kept = zip(stretches, isKept).filter(\.1).map(\.0)
    let projection = try Self.projection(around: kept, of: map)

    var texts = TextCopier(source: map.texts)
    var graph = StreetGraph()
    var renumbered = [Int32](repeating: -1, count: vertices)
    var vertexCount: Int32 = 0
    for stretch in kept {
      for vertex in [Int(stretch.from), Int(stretch.to)] where renumbered[vertex] < 0 {
        renumbered[vertex] = vertexCount
        vertexCount += 1
      }
      var street = stretch.street
      street.name = texts.copy(street.name)
      graph.add(
        street, from: renumbered[Int(stretch.from)], to: renumbered[Int(stretch.to)],
        line: map.points(of: stretch.line, projection))
    }
    graph.connect()

    let stops = StopFinder(graph: graph, projection: projection).stops(for: map, texts: &texts)
    guard stops.count >= 2 else { throw .tooSmall }
    city = City(
      name: map.name, projection: projection, graph: graph, texts: texts.copies, stops: stops)

    var cutter = TileCutter(city)
    for (stretch, isKept) in zip(stretches, isKept) where !isKept && stretch.street.layer != .tunnel
    {
      cutter.add(StreetMap.Shape(.closedRoad), map.points(of: stretch.line, projection))
    }
    cutter.addShapes(of: map)
    tiles = cutter.tiles
    areas = cutter.sketch.largest
  }

  private static func projection(
    around stretches: [Stretch], of map: StreetMap
  ) throws(CityError) -> Projection {
    guard let node = stretches.first.flatMap({ map.nodes(of: $0.line).first }) else {
      throw .tooSmall
    }
    let rough = Projection(origin: map.position(of: node))
    let bounds = Bounds(stretches.lazy.flatMap { map.points(of: $0.line, rough) })
    let kilometres = Int(saturating: bounds.longerSide / 1000)
    guard kilometres <= widestKilometres else { throw .tooWide(kilometres: kilometres) }
    // Rounded as it will be stored.
    return Projection(origin: StreetMap.Node(rough.position(bounds.centre)).position)
  }
}

extension StreetMap {
  func points(of line: Range<Int>, _ projection: Projection) -> [Point] {
    nodes(of: line).map { projection.point(position(of: $0)) }
  }
}

/// Copies the few texts that a city needs out of the many that a map has.
struct TextCopier {
  private let source: TextTable
  private(set) var copies = TextTable()
  private(set) var indexes: [Int32: Int32] = [:]

  init(source: TextTable) { self.source = source }

  mutating func copy(_ index: Int32) -> Int32 {
    if let known = indexes[index] { return known }
    let copy = copies.add(source[index] ?? "")
    indexes[index] = copy
    return copy
  }
}
