import WatthouseFileDecoding
import WatthouseRoads

/// The tags of a node, way or relation that matter here, and what they mean for a bicycle.
struct Tags {
  enum Key: String {
    case highway, area, bicycle, motorroad, vehicle, access, service, name, junction, tunnel
    case oneway, cycleway, building, height, natural, waterway, landuse, leisure, railway, type
    case bridge, shop, amenity
    case onewayBicycle = "oneway:bicycle"
    case cyclewayLeft = "cycleway:left"
    case cyclewayRight = "cycleway:right"
    case levels = "building:levels"
    case houseNumber = "addr:housenumber"
    case street = "addr:street"
    case place = "addr:place"
  }

  enum Direction { case both, forward, backward }

  private var pairs: [(key: Key, value: String)] = []

  var isEmpty: Bool { pairs.isEmpty }

  subscript(key: Key) -> String { pairs.first { $0.key == key }?.value ?? "" }

  mutating func add(_ key: Key, _ value: String) {
    guard !pairs.contains(where: { $0.key == key }) else { return }
    pairs.append((key, value.utf8.count > 100 ? String(value.unicodeScalars.prefix(100)) : value))
  }

  /// How the way is drawn if a bicycle may use it, and otherwise `nil`.
  var rideableLayer: Layer? {
    let isAllowed = ["yes", "designated", "permissive", "destination"].contains(self[.bicycle])
    guard let layer = roadLayer(isAllowed: isAllowed), self[.area] != "yes",
      !["no", "private", "dismount", "use_sidepath"].contains(self[.bicycle])
    else { return nil }
    let access = self[.vehicle].isEmpty ? self[.access] : self[.vehicle]
    let isClosed = self[.motorroad] == "yes" || access == "no" || access == "private"
    return isClosed && !isAllowed ? nil : self[.tunnel] == "yes" ? .tunnel : layer
  }

  private func roadLayer(isAllowed: Bool) -> Layer? {
    switch self[.highway] {
    case "trunk", "primary", "secondary", "trunk_link", "primary_link", "secondary_link": .avenue
    case "tertiary", "tertiary_link", "unclassified", "residential", "road": .street
    case "living_street", "track": .lane
    case "cycleway", "path": .cycleway
    case "service":
      ["driveway", "parking_aisle", "drive-through", "emergency_access"].contains(self[.service])
        ? nil : .lane
    case "footway", "pedestrian", "bridleway", "busway": isAllowed ? .cycleway : nil
    default: nil
    }
  }

  var isBridge: Bool { !["", "no"].contains(self[.bridge]) }

  /// The name over the door of a shop, a café or the like.
  var shopName: String? {
    let amenities = ["cafe", "restaurant", "bar", "pub", "fast_food", "pharmacy", "bank", "cinema"]
    guard !self[.shop].isEmpty || amenities.contains(self[.amenity]) else { return nil }
    return self[.name].isEmpty ? nil : self[.name]
  }

  var isRoundabout: Bool { self[.junction] == "roundabout" || self[.junction] == "circular" }

  var direction: Direction {
    switch self[.onewayBicycle] {
    case "no": return .both
    case "yes": return .forward
    case "-1": return .backward
    default: break
    }
    let lanes = [Key.cycleway, .cyclewayLeft, .cyclewayRight]
    if lanes.contains(where: { self[$0].hasPrefix("opposite") }) { return .both }
    return switch self[.oneway] {
    case "yes", "true", "1": .forward
    case "-1", "reverse": .backward
    case "no", "false", "0", "reversible", "alternating": .both
    default: isRoundabout ? .forward : .both
    }
  }

  /// What a closed way or a multipolygon is drawn as.
  var areaShape: StreetMap.Shape? {
    if !["", "no", "roof"].contains(self[.building]) {
      let levels = Double(lenient: self[.levels]).map { $0 * 3 }
      let metres = Double(lenient: self[.height].prefix { $0 != "m" }) ?? levels ?? 0
      return StreetMap.Shape(.building, heightMetres: UInt8(saturating: metres))
    }
    for key in [Key.natural, .waterway, .landuse, .leisure] {
      switch self[key] {
      case "water", "riverbank", "dock", "reservoir", "basin", "swimming_pool":
        return StreetMap.Shape(.water)
      case "wood", "forest", "scrub": return StreetMap.Shape(.wood)
      case "park", "garden", "pitch", "golf_course", "grass", "grassland", "meadow", "cemetery",
        "recreation_ground", "village_green", "allotments", "orchard", "vineyard":
        return StreetMap.Shape(.park)
      case "beach", "sand": return StreetMap.Shape(.sand)
      default: continue
      }
    }
    return nil
  }

  /// What a way that can't be ridden is drawn as, if it is a line above ground.
  var lineShape: StreetMap.Shape? {
    if self[.natural] == "coastline" { return StreetMap.Shape(.coast) }
    guard self[.tunnel].isEmpty || self[.tunnel] == "no" else { return nil }
    if ["rail", "light_rail", "tram"].contains(self[.railway]) { return StreetMap.Shape(.railway) }
    if ["river", "canal", "stream"].contains(self[.waterway]) { return StreetMap.Shape(.stream) }
    if ["motorway", "motorway_link"].contains(self[.highway]) {
      return StreetMap.Shape(.closedRoad)
    }
    return roadLayer(isAllowed: true).map {
      StreetMap.Shape($0 == .cycleway ? .footway : .closedRoad)
    }
  }

  /// Like `Café Rouge, 12 Mill Lane`.
  var address: String? {
    let street = self[.street].isEmpty ? self[.place] : self[.street]
    guard !street.isEmpty, !self[.houseNumber].isEmpty else { return nil }
    return (self[.name].isEmpty ? "" : "\(self[.name]), ") + "\(self[.houseNumber]) \(street)"
  }
}
