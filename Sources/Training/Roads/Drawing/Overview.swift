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

  let streets: [Street]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("streets", "Up to 3,000", \.streets)
  }
}

extension City {
  /// A sketch of the whole city whose size does not grow with it: the most important streets,
  /// with the finest bends left out.
  package var overview: CityOverview {
    let mostEdges = 3000
    func weight(_ edge: Int) -> Double {
      graph.metres(Arc(along: edge)) * (graph.edges[edge].street.layer == .avenue ? 10 : 1)
    }
    let edges = graph.edges.indices.sorted { weight($0) > weight($1) }.prefix(mostEdges)
    let lines = edges.map { graph.line(Arc(along: $0)) }
    let grain = Bounds(lines.joined()).longerSide / 200
    let streets = zip(edges, lines).map { edge, line in
      var coarse = [line[0]]
      for point in line where point.distance(to: coarse[coarse.count - 1]) > grain {
        coarse.append(point)
      }
      if coarse.count == 1 || coarse.last != line.last { coarse.append(line[line.count - 1]) }
      return CityOverview.Street(edge: edge, layer: graph.edges[edge].street.layer, line: coarse)
    }
    return CityOverview(streets: streets)
  }
}
