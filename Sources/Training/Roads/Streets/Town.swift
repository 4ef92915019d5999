import Training

/// The built-in town, which is generated: a bent grid of streets by the sea, with a river, parks
/// and roundabouts. Ridden streets and scores refer to it, so its streets must never change.
package struct Town {
  package static let name = "Wattbury"

  private static let avenues = [
    "Harbour Parade", "Net Lane", "Market Avenue", "Chandler Street", "Baker Street", "Mill Lane",
    "Kilojoule Avenue", "Weaver Street", "Orchard Street", "Spoke Street", "Grand Boulevard",
    "College Street", "Lark Lane", "Bell Street", "North Circular",
  ]
  private static let crossStreets = [
    "West End", "Heron Road", "Cadence Way", "Ash Road", "Cooper Road", "Tinker Row", "Maple Road",
    "Derailleur Drive", "Chapel Road", "Saddler Row", "Cobble Road", "West Quay", "East Quay",
    "Ferry Road", "Tandem Road", "Sprocket Way", "Willow Road", "Lantern Row", "East End",
  ]
  private static let shops = [
    "Bakery", "Florist", "Bike Works", "Bookshop", "Noodle Bar", "Pharmacy", "Print Shop", "Café",
  ]
  /// The river runs in the blocks east of this street.
  private static let river = 11
  /// Each park is the four blocks around a crossing.
  private static let parks = [
    Cell(x: 4, y: 8), Cell(x: 9, y: 4), Cell(x: 16, y: 12), Cell(x: 17, y: 4),
  ]
  private static let roundabouts = [Cell(x: 7, y: 6), Cell(x: 15, y: 10), Cell(x: 2, y: 2)]
  /// Far out in the Atlantic, so that a ride here lands on nobody's real streets.
  static let projection = Projection(origin: Position(latitude: 46, longitude: -24))

  private var map = StreetMap(name: Self.name)
  private var dice = Dice(seed: 1)
  private var nodes: [Point: Int32] = [:]
  private var names: [String: Int32] = [:]

  package static func map() -> StreetMap {
    var town = Town()
    let crossings = avenues.indices.flatMap { y in crossStreets.indices.map { Cell(x: $0, y: y) } }
    for cell in crossings { town.addStreets(from: cell) }
    for cell in roundabouts { town.addRoundabout(at: cell) }
    town.addWaterAndParks()
    for cell in crossings where cell.x < crossStreets.count - 1 && cell.y < avenues.count - 1 {
      town.addBlock(cell)
    }
    return town.map
  }

  /// Takes a place on the grid, in blocks. Bending the grid bends all that stands on it.
  private mutating func node(_ place: Point) -> Int32 {
    let key = Point(place.x.rounded(places: 3) + 0, place.y.rounded(places: 3) + 0)
    if let node = nodes[key] { return node }
    let x = key.x * 135 + wave(key.y * 32 + 60, 60) + wave(key.x * 50, 22)
    let y = key.y * 125 + wave(key.x * 24, 55) + wave(key.y * 63, 16)
    map.nodes.append(StreetMap.Node(Self.projection.position(Point(x, y))))
    nodes[key] = Int32(map.nodes.count - 1)
    return Int32(map.nodes.count - 1)
  }

  private func wave(_ degrees: Double, _ height: Double) -> Double {
    Point(bearing: degrees, distance: height).x
  }

  private mutating func text(_ name: String) -> Int32 {
    if names[name] == nil { names[name] = map.texts.add(name) }
    return names[name] ?? 0
  }

  private mutating func add(_ shape: StreetMap.Shape, _ places: [Point]) {
    let nodes = places.map { node($0) }
    map.add(shape, through: nodes)
  }

  private mutating func addStreets(from cell: Cell) {
    let isBridge = cell.x == Self.river
    if cell.x < Self.crossStreets.count - 1, !isBridge || cell.y % 2 == 0 {
      let isMain = cell.y % 4 == 2 || cell.y == 0
      addStreet(
        Self.avenues[cell.y], from: cell, to: Cell(x: cell.x + 1, y: cell.y), isMain: isMain,
        isWhole: isMain || isBridge, isOneWay: cell.y == 7)
    }
    if cell.y < Self.avenues.count - 1 {
      let isMain = [2, 7, 15].contains(cell.x)
      let isEdge = [0, Self.river, Self.river + 1, Self.crossStreets.count - 1].contains(cell.x)
      addStreet(
        Self.crossStreets[cell.x], from: cell, to: Cell(x: cell.x, y: cell.y + 1), isMain: isMain,
        isWhole: isMain || isEdge, isOneWay: cell.x == 6)
    }
  }

  /// Unless it must be whole, a street may be left out or stop half way.
  private mutating func addStreet(
    _ name: String, from start: Cell, to end: Cell, isMain: Bool, isWhole: Bool, isOneWay: Bool
  ) {
    let isInPark = Self.parks.contains(start) || Self.parks.contains(end)
    let luck = isWhole || isInPark || isOneWay ? 99 : dice.roll(below: 100)
    guard luck >= 16 else { return }
    let first = Self.roundabouts.contains(start) ? 0.15 : 0
    let last = luck < 21 ? 0.6 : Self.roundabouts.contains(end) ? 0.85 : 1
    let line = (0...4).map {
      node(start.corner.moved(toward: end.corner, by: first + (last - first) * Double($0) / 4))
    }
    var street = StreetMap.Street(
      name: text(isInPark ? "Park Path" : name),
      layer: isInPark ? .cycleway : isMain ? .avenue : .street, isOneWay: isOneWay)
    street.isBridge = start.x == Self.river && end.x > start.x
    map.add(street, through: line)
  }

  private mutating func addRoundabout(at cell: Cell) {
    func circle(_ radius: Double) -> [Point] {
      (0...16).map { cell.corner + Point(bearing: Double($0) * -22.5, distance: radius) }
    }
    let ring = circle(0.15).map { node($0) }
    map.add(
      StreetMap.Street(name: 0, layer: .avenue, isOneWay: true, isRoundabout: true), through: ring)
    add(StreetMap.Shape(.park), circle(0.12))
    add(StreetMap.Shape(.tree), [cell.corner])
  }

  private mutating func addWaterAndParks() {
    let shore = stride(from: -8.0, through: 26, by: 0.25).map {
      Point($0, -0.5 + wave($0 * 70, 0.12))
    }
    add(StreetMap.Shape(.sand), shore + shore.reversed().map { Point($0.x, -0.08) })
    add(StreetMap.Shape(.water), shore + [Point(26, -9), Point(-8, -9)])
    let middle = stride(from: -1.0, through: 22, by: 0.25).map {
      Point(Double(Self.river) + 0.5 + wave($0 * 110, 0.07), $0)
    }
    for (layer, width) in [(Layer.park, 0.43), (.water, 0.26)] {
      let line = middle.filter { layer == .water || $0.y >= 0 }
      add(
        StreetMap.Shape(layer),
        line.map { $0 - Point(width, 0) } + line.reversed().map { $0 + Point(width, 0) })
    }
    for park in Self.parks {
      add(
        StreetMap.Shape(.park), rectangle(at: park.corner, Point(0.94, 0.94)).divided(every: 0.25))
      let pond = (0..<14).map {
        park.corner + Point(0.5, 0.5) + Point(bearing: Double($0) * 360 / 14, distance: 0.26)
      }
      add(StreetMap.Shape(.water), pond)
    }
    for (centre, half) in [
      (Point(-4.1, 11), Point(4, 11)), (Point(22.1, 11), Point(4, 11)),
      (Point(9, 18.1), Point(9.2, 4)),
    ] {
      add(StreetMap.Shape(.wood), rectangle(at: centre, half).divided(every: 0.25))
    }
  }

  private func rectangle(at centre: Point, _ half: Point) -> [Point] {
    [
      Point(-half.x, -half.y), Point(half.x, -half.y), half, Point(-half.x, half.y),
      Point(-half.x, -half.y),
    ]
    .map { centre + $0 }
  }

  /// A block has four lots by four: houses round the outside, and a garden within.
  private mutating func addBlock(_ block: Cell) {
    guard block.x != Self.river else { return }
    let middle = block.corner + Point(0.5, 0.5)
    let park = Self.parks.first { $0.corner.distance(to: middle) < 1 }
    if park == nil { add(StreetMap.Shape(.park), rectangle(at: middle, Point(0.19, 0.19))) }
    for lot in (0..<16).map({ Cell(x: $0 % 4, y: $0 / 4) }) {
      let centre = block.corner + Point(0.2, 0.2) + lot.corner * 0.2
      let isGarden = (1...2).contains(lot.x) && (1...2).contains(lot.y)
      let isByRoundabout = Self.roundabouts.contains { $0.corner.distance(to: centre) < 0.35 }
      if park == block && isGarden || isByRoundabout { continue }
      if park != nil || isGarden || dice.roll(below: 10) == 0 {
        add(
          StreetMap.Shape(.tree),
          [centre + Point(dice.roll(in: -0.05...0.05), dice.roll(in: -0.05...0.05))])
      } else {
        addHouse(at: centre, on: lot, of: block)
      }
    }
  }

  private mutating func addHouse(at centre: Point, on lot: Cell, of block: Cell) {
    let tallest = max(9, 38 - 6 * centre.distance(to: Point(8, 6)))
    let house = StreetMap.Shape(.building, heightMetres: UInt8(dice.roll(in: 5...tallest)))
    add(
      house,
      rectangle(at: centre, Point(dice.roll(in: 0.065...0.095), dice.roll(in: 0.065...0.095))))
    let isOnAvenue = lot.y == 0 || lot.y == 3
    guard isOnAvenue ? lot.x == 1 : lot.y == 1 else { return }
    let street =
      isOnAvenue ? Self.avenues[block.y + lot.y / 3] : Self.crossStreets[block.x + lot.x / 3]
    let number = isOnAvenue ? block.x * 8 + 3 + lot.y / 3 : block.y * 8 + 3 + lot.x / 3
    let shop = dice.roll(below: 3) == 0 ? dice.pick(from: Self.shops) + ", " : ""
    let label = map.texts.add("\(shop)\(number) \(street)")
    let address = StreetMap.Address(node: node(centre), label: label, street: text(street))
    map.addresses.append(address)
    if !shop.isEmpty { map.shops.append((address.node, text(String(shop.dropLast(2))))) }
  }
}

extension Cell {
  fileprivate var corner: Point { Point(Double(x), Double(y)) }
}
