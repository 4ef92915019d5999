/// The shortest ride to a stop that was picked for its distance.
struct Trip {
  let stop: Stop
  let road: Road
  /// The distance on the flat that takes about as long.
  let flatMetres: Double

  var end: Place { road.place(at: road.metres) }
}

extension City {
  /// A metre of climbing takes about as long as this much level road.
  private static let flatMetresPerMetreUp = 20.0

  /// Goes to a stop at about this distance on the flat, or as near to it as a small map allows.
  func trip(from start: Place, about wanted: Double, dice: inout Dice) -> Trip {
    var search = ArcSearch(graph)
    // The search can come round to the first arc, so that must not count as being before these.
    for exit in graph.exits(after: start.arc) {
      search.add(exit, at: graph.metres(start.arc) - start.offset)
    }
    let startHeight = height(on: start.arc, at: start.offset) ?? 0
    var found: [(stop: Stop, arc: Arc, metres: Double, flatMetres: Double)] = []
    var seen: Set<Int> = [start.arc.edge]
    while let (arc, metres) = search.next(), metres < wanted * 1.2 || found.isEmpty {
      search.pass(arc, at: metres)
      guard seen.insert(arc.edge).inserted, let stop = stop(on: arc) else { continue }
      let (metres, rise) = (
        metres + offset(of: stop, on: arc), (height(of: stop) ?? 0) - startHeight
      )
      found.append(
        (stop, arc, metres, max(0.7 * metres, metres + Self.flatMetresPerMetreUp * rise)))
    }
    guard let miss = found.map({ abs($0.flatMetres - wanted) }).min() else {
      let road = Road(self, arcs: [start.arc], from: start.offset, metres: 0)
      return Trip(stop: stops[0], road: road, flatMetres: 0)
    }
    let fitting = found.filter { abs($0.flatMetres - wanted) <= miss + wanted * 0.15 }
    // Being sent to the street that one is on would be confusing.
    let here = stop(on: start.arc).map(label)
    let ranks = fitting.map { label($0.stop) == here ? -1 : rank($0.stop) }
    let best = ranks.max()
    let next = dice.pick(from: zip(fitting, ranks).filter { $1 == best }.map(\.0))
    let road = Road(
      self, arcs: [start.arc] + search.path(to: next.arc),
      from: start.offset, metres: next.metres)
    return Trip(stop: next.stop, road: road, flatMetres: next.flatMetres)
  }

  /// An address is better than a street's name, and that is better than nothing.
  private func rank(_ stop: Stop) -> Int {
    stop.address != 0 ? 2 : graph.street(stop.arc).name != 0 ? 1 : 0
  }

  /// The stop nearest to a chosen point. Without one, the seed picks an address, since those are
  /// thickest in the middle of a town.
  func startingStop(seed: Int, near chosen: [Double]?) -> Stop {
    if let chosen {
      let distances = stops.map { point($0).distance(to: Point(chosen[0], chosen[1])) }
      return stops[distances.indices.min { distances[$0] < distances[$1] } ?? 0]
    }
    var dice = Dice(seed: seed)
    let best = stops.lazy.map(rank).max()
    return dice.pick(from: stops.filter { rank($0) == best })
  }
}
