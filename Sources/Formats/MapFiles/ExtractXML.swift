import Training
import WatthouseFileDecoding
import WatthouseRoads

/// Reads an `.osm` file, as OpenStreetMap, Overpass and the map editors write it.
final class ExtractXML: XMLHandler {
  var extract: Extract
  private var id: Int64 = 0
  private var isDeleted = false
  private var position: Position?
  private var tags = Tags()
  private var nodes: [Int64] = []
  private var members: [Extract.Member] = []

  init(name: String, crop: Crop?) { extract = Extract(name: name, crop: crop) }

  func start(_ tag: XMLTag) throws {
    switch tag.name {
    case "osm": break
    case _ where tag.parent.isEmpty:
      throw FileError("it is not an OpenStreetMap extract: it starts with <\(tag.name)>, not <osm>")
    case "node", "way", "relation":
      id = try Self.id(tag["id"], of: tag)
      isDeleted = tag["visible"] == "false" || tag["action"] == "delete"
      position = Self.position(of: tag)
      (tags, nodes, members) = (Tags(), [], [])
    case "tag":
      if let key = tag["k"].flatMap(Tags.Key.init) { tags.add(key, tag["v"]?.trimmed ?? "") }
    case "nd" where tag.parent == "way":
      let node = try Self.id(tag["ref"], of: tag)
      nodes.append(node)
      // Overpass can give each way its own positions, in place of nodes.
      if let position = Self.position(of: tag) {
        try extract.addNode(id: node, at: position, tags: Tags())
      }
    case "member" where tag["type"] == "way":
      members.append(.init(way: try Self.id(tag["ref"], of: tag), isInner: tag["role"] == "inner"))
    default: break
    }
    guard nodes.count + members.count <= Extract.mostMembers else {
      throw FileError("\(tag.parent) \(id) has over \(Extract.mostMembers) members")
    }
  }

  func end(_ name: String, text: String, parent: String) throws {
    switch name {
    case "remark" where text.contains("runtime error"):
      throw FileError(
        "the server gave up on this export (\(text.prefix(120))): export a smaller area")
    case _ where isDeleted: break
    case "node":
      guard let position else { throw FileError("node \(id) needs numbers for lat and lon") }
      try extract.addNode(id: id, at: position, tags: tags)
    case "way": try extract.addWay(id: id, nodes: nodes, tags: tags)
    case "relation": extract.addRelation(members: members, tags: tags)
    default: break
    }
  }

  private static func id(_ text: String?, of tag: XMLTag) throws(FileError) -> Int64 {
    guard let text, let id = Int64(text) ?? Int64(text.trimmed) else {
      throw FileError("<\(tag.name)> needs a whole number as its id")
    }
    return id
  }

  private static func position(of tag: XMLTag) -> Position? {
    guard let latitude = tag.number("lat"), let longitude = tag.number("lon") else { return nil }
    return Position(latitude: latitude, longitude: longitude)
  }
}
