/// The shortest way from a rider to a stop, with no turning round but at dead ends.
struct Way: Sendable {
  /// The arcs after the next junction. It is empty if the stop comes before that.
  let onward: [Arc]
  /// The turn to take at the next junction.
  let turn: Arc?
  /// From the next junction to the stop, and so negative if the stop comes first.
  let metresAfterJunction: Double

  func metres(from rider: StreetRider) -> Double {
    max(0, rider.metresToJunction + metresAfterJunction)
  }
}

extension Way {
  init?(from rider: StreetRider, to stop: Stop) {
    let (city, graph) = (rider.city, rider.city.graph)
    var walked = 0.0
    for arc in rider.path {
      let metres = walked + city.offset(of: stop, on: arc)
      if arc.edge == stop.edge, metres >= rider.offset {
        self.init(onward: [], turn: nil, metresAfterJunction: metres - graph.metres(rider.path))
        return
      }
      walked += graph.metres(arc)
    }
    self.init(through: rider.turns, to: stop, in: city)
  }

  init?(through turns: [Turn], to stop: Stop, in city: City) {
    var search = ArcSearch(city.graph, toward: city.point(stop))
    for turn in turns { search.add(turn.exit, at: city.graph.metres(Array(turn.path.dropLast()))) }
    var best: Arc?
    var shortest = Double.infinity
    while search.lowerBoundMetres < shortest, let (arc, metres) = search.next() {
      if arc.edge != stop.edge {
        search.pass(arc, at: metres)
      } else if metres + city.offset(of: stop, on: arc) < shortest {
        (best, shortest) = (arc, metres + city.offset(of: stop, on: arc))
      }
    }
    guard let path = best.map(search.path), let first = turns.first(where: { $0.exit == path[0] })
    else { return nil }
    let onward = first.path + path.dropFirst()
    self.init(onward: onward, turn: first.exit, metresAfterJunction: shortest)
  }
}
