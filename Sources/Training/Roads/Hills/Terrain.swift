import Training

/// Measured heights of the land, in squares of one degree.
package struct Terrain: Sendable {
  /// One degree by one degree. Neighbours share their edges.
  package struct Square: Sendable {
    package static let void = Int16.min

    let side: Int
    /// Metres, in rows from north to south, each from west to east.
    let heights: [Int16]

    package init(side: Int, heights: [Int16]) {
      precondition(side >= 2 && heights.count == side * side)
      self.side = side
      self.heights = heights
    }
  }

  /// The terrain has no heights for much of a city or a route.
  package struct Gap: Error, Equatable, CustomStringConvertible {
    let needed: [String]
    let given: [String]

    package var description: String {
      guard !needed.allSatisfy(given.contains) else {
        return "the terrain has gaps where the roads are: get a version with its voids filled"
      }
      let names = needed.prefix(8).joined(separator: ", ") + (needed.count > 8 ? " and more" : "")
      return "the terrain is of \(given.joined(separator: ", ")), and the roads lie in \(names): "
        + (needed.count == 1 ? "use \(names).hgt" : "put those .hgt files in one zip archive")
    }
  }

  /// By the longitude and latitude of the south-west corner.
  package var squares: [Cell: Square]

  package init(squares: [Cell: Square] = [:]) { self.squares = squares }

  package static func corner(of position: Position) -> Cell {
    Cell(Point(position.longitude, position.latitude), size: 1)
  }

  /// Like `N43E007`.
  package static func name(of corner: Cell) -> String {
    (corner.y < 0 ? "S" : "N") + String(100 + abs(corner.y)).dropFirst()
      + (corner.x < 0 ? "W" : "E") + String(1000 + abs(corner.x)).dropFirst()
  }

  /// Between the four nearest points, of which voids are left out.
  package func height(at position: Position) -> Double? {
    let corner = Self.corner(of: position)
    guard let square = squares[corner] else { return nil }
    let last = square.side - 1
    let row = (Double(corner.y + 1) - position.latitude) * Double(last)
    let column = (position.longitude - Double(corner.x)) * Double(last)
    let (top, left) = (min(Int(row), last - 1), min(Int(column), last - 1))
    var (sum, weights) = (0.0, 0.0)
    func add(_ down: Int, _ right: Int) {
      let height = square.heights[(top + down) * square.side + left + right]
      guard height != Square.void else { return }
      let weight = (1 - abs(row - Double(top + down))) * (1 - abs(column - Double(left + right)))
      sum += weight * Double(height)
      weights += weight
    }
    add(0, 0)
    add(0, 1)
    add(1, 0)
    add(1, 1)
    return weights > 0 ? sum / weights : nil
  }

  /// Some squares give the depth of the sea, which a road by the shore must not follow.
  func landHeight(at position: Position) -> Double? { height(at: position).map { max(0, $0) } }

  /// Smoothing bridges small gaps. With a large one, the hills would be made up.
  func requireHeights(at positions: some Sequence<Position>) throws(Gap) {
    var (count, outside, voids) = (0, 0, 0)
    var corners: Set<Cell> = []
    for position in positions {
      let corner = Self.corner(of: position)
      corners.insert(corner)
      count += 1
      if squares[corner] == nil { outside += 1 } else if height(at: position) == nil { voids += 1 }
    }
    guard outside * 100 > count || voids * 10 > count else { return }
    throw Gap(needed: corners.map(Self.name).sorted(), given: squares.keys.map(Self.name).sorted())
  }
}
