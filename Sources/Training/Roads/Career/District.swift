import WatthouseBasics

/// A square part of a city, named after its longest street, and how much of it has been ridden.
package struct District: JSONObject {
  private static let sideMetres = 600.0
  /// A square with fewer streets than this is only a road out of town.
  private static let leastStreetMetres = 2000.0
  /// Some streets are always awkward to reach, so a district is complete before all are ridden.
  private static let completeShare = 0.8
  package static let reward = 250

  package let cell: Cell
  package fileprivate(set) var name = ""
  fileprivate var metres = 0.0
  fileprivate var riddenMetres = 0.0

  /// From 0 to 1, which is complete.
  var fraction: Double { min(1, riddenMetres / metres / Self.completeShare) }
  package var isComplete: Bool { fraction == 1 }

  /// Those that are nearly complete come first, then the largest, and the complete ones last.
  package static func all(in city: City, ridden: Set<Int>) -> [District] {
    var edges: [Cell: [Arc]] = [:]
    for arc in city.graph.edges.indices.map(Arc.init(along:)) {
      let middle = city.graph.start(of: arc).moved(
        toward: city.graph.start(of: arc.reversed), by: 0.5)
      edges[Cell(middle, size: sideMetres), default: []].append(arc)
    }
    var districts = edges.map { cell, arcs in
      District(
        cell: cell, metres: city.graph.metres(arcs),
        riddenMetres: city.graph.metres(arcs.filter { ridden.contains($0.edge) }))
    }.filter { $0.metres >= leastStreetMetres }
    districts.sort { ($0.metres, $0.cell.x, $0.cell.y) > ($1.metres, $1.cell.x, $1.cell.y) }
    var taken: Set<Int32> = [0]
    for index in districts.indices {
      var lengths: [Int32: Double] = [:]
      for arc in edges[districts[index].cell] ?? [] {
        lengths[city.graph.street(arc).name, default: 0] += city.graph.metres(arc)
      }
      let name = lengths.filter { !taken.contains($0.key) }.max {
        ($0.value, $0.key) < ($1.value, $1.key)
      }?.key
      taken.insert(name ?? 0)
      districts[index].name = city.texts[name ?? 0] ?? "District \(index + 1)"
    }
    return districts.filter { !$0.isComplete }.sorted { $0.fraction > $1.fraction }
      + districts.filter(\.isComplete)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "Its longest street's name", \.name)
    fields.add("centre_m", "East and north of the map's origin") {
      Point(Double($0.cell.x) + 0.5, Double($0.cell.y) + 0.5) * sideMetres
    }
    fields.add("side_m", "The side of its square") { _ in sideMetres }
    fields.add("fraction", "From 0 to 1, which is 80% of its streets ridden") {
      ($0.fraction * 100).rounded(.down) / 100
    }
    fields.add("complete", "Whether it has paid its reward", \.isComplete)
  }
}
