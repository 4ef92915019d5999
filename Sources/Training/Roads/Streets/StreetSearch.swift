import Training
import WatthouseBasics

/// A street that was found by its name.
package struct NamedStreet: JSONObject {
  let name: String
  let point: Point

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.name)
    fields.add("point_m", "A place on it, east and north of the map's origin", \.point)
  }
}

extension City {
  /// Up to ten streets whose names hold all of these words, shortest name first.
  package func streets(matching text: String) -> [NamedStreet] {
    let words = text.searchKey.split(whereSeparator: \.isWhitespace)
    var seen: Set<Int32> = [0]
    let named = stops.compactMap { stop -> NamedStreet? in
      guard seen.insert(graph.street(stop.arc).name).inserted, let name = streetName(stop.arc)
      else { return nil }
      let key = name.searchKey
      return words.allSatisfy { key.contains($0) }
        ? NamedStreet(name: name, point: point(stop)) : nil
    }
    return Array(named.sorted { ($0.name.count, $0.name) < ($1.name.count, $1.name) }.prefix(10))
  }

  /// A ride's positions on this city's map, thinned to at most 500.
  package func line(of samples: [Sample]) -> [Point] {
    let positions = samples.compactMap(\.position)
    return stride(from: 0, to: positions.count, by: positions.count / 500 + 1).map {
      projection.point(positions[$0])
    }
  }
}

extension String {
  private static let plainLetters = Dictionary(
    uniqueKeysWithValues: zip(
      "àáâãäåąçćčèéêëěęìíîïłñńňòóôõöøőřśšùúûüůűýźżž’",
      "aaaaaaaccceeeeeeiiiilnnnooooooorssuuuuuuyzzz'"))

  /// In lower case, without the accents that a keyboard may lack.
  fileprivate var searchKey: String { String(lowercased().map { Self.plainLetters[$0] ?? $0 }) }
}
