import WatthouseBasics

/// A square of the map, so that a screen loads and draws only what is in view.
package struct Tile: JSONObject {
  struct Feature: JSONObject {
    let layer: Layer
    var edge: Int?
    var isOneWay = false
    var name = ""
    var heightMetres = 0
    var line: [Point] = []
    var heights: [Double]?
    var isBridge = false

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("layer", "What it is", \.layer)
      fields.add("edge", "A rideable street's number in the city", \.edge)
      fields.add("one_way", "Absent on a two-way street") { $0.isOneWay ? true : nil }
      fields.add("name", "A street's or a shop's name") { $0.name.isEmpty ? nil : $0.name }
      fields.add("height_m", "A building's height") { $0.heightMetres > 0 ? $0.heightMetres : nil }
      fields.add("line_m", "Its points, east and north of the map's origin", \.line)
      fields.add("heights_m", "Of a rideable street's points, where the city has hills") {
        $0.heights?.map { $0.rounded(places: 2) }
      }
      fields.add("bridge", "Present on a bridge, where the city has hills") {
        $0.isBridge ? true : nil
      }
    }
  }

  package static let sideMetres = 256.0

  var features: [Feature] = []
  var ground: HeightGrid?

  /// Reads a stored tile.
  package init(bytes: [UInt8]) throws(DamagedData) {
    var reader = VarintReader(bytes)
    while !reader.isAtEnd {
      guard let layer = Layer(rawValue: UInt8(try reader.number(below: 256))) else {
        throw DamagedData()
      }
      let value = try reader.number(below: 1 << 40)
      var feature = Feature(layer: layer)
      if layer.rawValue < Layer.closedRoad.rawValue {
        (feature.edge, feature.isOneWay) = (value >> 1, value & 1 == 1)
        feature.name = try reader.section().text
      } else if layer == .shop {
        feature.name = try reader.section().text
      } else {
        feature.heightMetres = value
      }
      feature.line = try reader.line()
      features.append(feature)
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("features", "What lies in the square", \.features)
    fields.add("ground", "Its heights, where the city has hills", \.ground)
  }
}

extension Layer: JSONValue {
  private var name: String { self == .closedRoad ? "closed_road" : "\(self)" }
  package var json: JSON { .string(name) }
  package static var schema: JSONSchema { .choice(allCases.map(\.name)) }
}
