import WatthouseBasics

/// Heights of the ground at the corners of equal squares.
package struct HeightGrid: JSONObject {
  /// The south-west corner.
  let origin: Point
  let stepMetres: Double
  let columns: Int
  /// In rows from the south, each from the west.
  var heights: [Float]

  var rows: Int { heights.count / columns }

  func point(at index: Int) -> Point {
    origin + Point(Double(index % columns), Double(index / columns)) * stepMetres
  }

  /// Beyond the grid it is the height of its edge.
  func height(at point: Point) -> Double {
    let x = ((point.x - origin.x) / stepMetres).clamped(to: 0...Double(columns - 1))
    let y = ((point.y - origin.y) / stepMetres).clamped(to: 0...Double(rows - 1))
    let (column, row) = (min(Int(x), columns - 2), min(Int(y), rows - 2))
    func along(_ row: Int) -> Double {
      let west = Double(heights[row * columns + column])
      return west + (Double(heights[row * columns + column + 1]) - west) * (x - Double(column))
    }
    return along(row) + (along(row + 1) - along(row)) * (y - Double(row))
  }

  /// The same ground with at most 129 points on a side.
  package var coarse: HeightGrid {
    let size = Point(Double(columns - 1), Double(rows - 1)) * stepMetres
    let step = max(stepMetres, (max(size.x, size.y) / 128).rounded(.up))
    return HeightGrid(origin: origin, size: size, stepMetres: step, height: height)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("origin_m", "The south-west corner, east and north of the map's origin", \.origin)
    fields.add("step_m", "The distance between two points", \.stepMetres)
    fields.add("columns", "The points in a row", \.columns)
    fields.add("rows", "The number of rows", \.rows)
    fields.add("heights_m", "In rows from the south, each from the west") {
      $0.heights.map { Double($0).rounded(places: 1) }
    }
  }
}

extension HeightGrid {
  /// An unknown height is taken from the point to its south or west.
  init(origin: Point, size: Point, stepMetres: Double, height: (Point) -> Double?) {
    func count(_ metres: Double) -> Int { max(1, Int((metres / stepMetres).rounded(.up))) + 1 }
    self.init(origin: origin, stepMetres: stepMetres, columns: count(size.x), heights: [])
    for index in 0..<columns * count(size.y) {
      let neighbour = index >= columns ? heights[index - columns] : heights.last ?? 0
      heights.append(height(point(at: index)).map { Float($0) } ?? neighbour)
    }
  }
}
