import Training

/// A place on a street, and the direction of travel there.
struct Place: Hashable, Codable, Sendable {
  let arc: Arc
  let offset: Double
}

/// A stretch of streets that follow each other, measured from its own start.
struct Road: Sendable {
  /// In town a rider brakes, so no descent rolls faster than this one.
  static let steepestDescentPercent = -4.0

  private let city: City
  let arcs: [Arc]
  /// Where each arc begins. The first is at or before 0.
  private let starts: [Double]
  let metres: Double

  /// There is at least one arc, and `offset` is along the first.
  init(_ city: City, arcs: [Arc], from offset: Double, metres: Double) {
    self.city = city
    self.arcs = arcs
    self.metres = metres
    starts = arcs.dropLast().reduce(into: [-offset]) {
      $0.append($0[$0.count - 1] + city.graph.metres($1))
    }
  }

  func place(at metres: Double) -> Place {
    let index = max(0, starts.firstIndex(reaching: metres) { $0 } - 1)
    return Place(
      arc: arcs[index], offset: min(metres - starts[index], city.graph.metres(arcs[index])))
  }

  func gradePercent(at metres: Double) -> Double {
    let place = place(at: metres)
    return city.gradePercent(on: place.arc, at: place.offset)
  }

  func height(at metres: Double) -> Double? {
    let place = place(at: metres)
    return city.height(on: place.arc, at: place.offset)
  }

  /// The sum of its rises.
  var climbMetres: Double {
    let heights = (Array(stride(from: 0, to: metres, by: 50)) + [metres]).compactMap(height)
    return zip(heights, heights.dropFirst()).reduce(0) { $0 + max(0, $1.1 - $1.0) }
  }

  /// The last place up to a distance at which a parcel can be left: clear of junctions, on a street
  /// that has a stop.
  func lastStop(before limit: Double) -> Stop? {
    for (arc, start) in zip(arcs, starts).reversed() {
      let length = city.graph.metres(arc)
      let offset = min(limit - start, length - 15)
      guard offset >= 15, start + offset > 10, city.stop(on: arc) != nil else { continue }
      let along = arc.isBackward ? length - offset : offset
      return Stop(edge: Int32(arc.edge), offsetMetres: Int32(along), address: 0)
    }
    return nil
  }
}
