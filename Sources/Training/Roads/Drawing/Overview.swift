import WatthouseBasics

package struct CityOverview: JSONObject {
  struct Street: JSONObject {
    let edge: Int
    let layer: Layer
    let line: [Point]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("edge", "Its number in the city", \.edge)
      fields.add("layer", "The kind of street", \.layer)
      fields.add("line_m", "Its points, east and north of the map's origin", \.line)
    }
  }

  struct Area: JSONObject {
    let layer: Layer
    let ring: [Point]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("layer", "Water, park, wood or sand", \.layer)
      fields.add("line_m", "Its outline, which runs clockwise around a hole", \.ring)
    }
  }

  let streets: [Street]
  let areas: [Area]?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("streets", "Up to 3,000", \.streets)
    fields.add("areas", "The largest. A city that the first release imported has none", \.areas)
  }
}

extension BuiltCity {
  /// A sketch of the whole city whose size does not grow with it: the most important streets,
  /// with the finest bends left out.
  package var overview: CityOverview {
    let (graph, mostEdges) = (city.graph, 3000)
    func weight(_ edge: Int) -> Double {
      graph.metres(Arc(along: edge)) * (graph.edges[edge].street.layer == .avenue ? 10 : 1)
    }
    let edges = graph.edges.indices.sorted { weight($0) > weight($1) }.prefix(mostEdges)
    let lines = edges.map { graph.line(Arc(along: $0)) }
    let grain = Bounds(lines.joined()).longerSide / 200
    let streets = zip(edges, lines).map { edge, line in
      CityOverview.Street(
        edge: edge, layer: graph.edges[edge].street.layer, line: line.coarsened(to: grain))
    }
    return CityOverview(streets: streets, areas: areas)
  }
}

extension [Point] {
  /// The line's ends, and points between them that are over `grain` apart. It must not be empty.
  func coarsened(to grain: Double) -> [Point] {
    var coarse = [self[0]]
    for point in self where point.distance(to: coarse[coarse.count - 1]) > grain {
      coarse.append(point)
    }
    if coarse.count == 1 || coarse.last != last { coarse.append(self[count - 1]) }
    return coarse
  }
}
