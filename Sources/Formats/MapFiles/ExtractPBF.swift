import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseRoads

/// Reads an `.osm.pbf` file, one block at a time.
struct ExtractPBF {
  private static let largestBlock = 32 << 20
  private static let mostStrings = 1_000_000
  private static let features = ["OsmSchema-V0.6", "DenseNodes", "LocationsOnWays"]

  var extract: Extract
  private let mostUnpackedBytes: Int
  private var unpackedBytes = 0
  private var strings: [String] = []
  private var keys: [Tags.Key?] = []
  private var granularity = 100.0
  private var offset = (latitude: 0.0, longitude: 0.0)

  init(name: String, crop: Crop?) {
    extract = Extract(name: name, crop: crop)
    mostUnpackedBytes = crop == nil ? 1 << 30 : 3 << 30
  }

  static func isPBF(_ bytes: [UInt8]) -> Bool {
    bytes.dropFirst(4).starts(with: [0x0A, 0x09] + "OSMHeader".utf8)
  }

  /// - Parameter bytes: Gives a part of the file.
  mutating func read(size: Int, bytes: (Range<Int>) throws -> [UInt8]) throws {
    var cursor = 0
    func take(_ count: UInt64, most: Int) throws -> [UInt8] {
      guard count <= most else { throw DamagedData() }
      guard count <= size - cursor else {
        throw FileError("the file is cut short: download it again")
      }
      defer { cursor += Int(count) }
      return try bytes(cursor..<cursor + Int(count))
    }
    while cursor < size {
      let start = cursor
      do {
        let length = try take(4, most: 4).reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
        let header = try VarintReader(take(length, most: 1 << 16)).fields()
        let blob = VarintReader(try take(header[3].value, most: Self.largestBlock))
        switch header[1].body.text {
        case "OSMHeader": try checkFeatures(unpack(blob))
        case "OSMData": try readBlock(unpack(blob))
        case "": throw DamagedData()
        default: break
        }
      } catch is DamagedData {
        throw FileError("the block at byte \(start) is damaged: download the file again")
      }
    }
  }

  private mutating func unpack(_ blob: VarintReader) throws -> VarintReader {
    let fields = try blob.fields()
    for (number, method) in [(4, "LZMA"), (5, "bzip2"), (6, "LZ4"), (7, "Zstandard")]
    where !fields[number].body.isAtEnd {
      throw FileError(
        "it is packed with \(method): rewrite it with \"osmium cat\", which uses zlib")
    }
    guard !fields[3].body.isAtEnd else { return fields[1].body }
    guard
      let bytes = try? Inflater.unpack(
        Array(fields[3].body.rest), as: .zlib, limit: Self.largestBlock)
    else { throw DamagedData() }
    unpackedBytes += bytes.count
    guard unpackedBytes <= mostUnpackedBytes else {
      throw Extract.tooBig("\(mostUnpackedBytes.byteSize) when unpacked")
    }
    return VarintReader(bytes)
  }

  private func checkFeatures(_ header: VarintReader) throws {
    var header = header
    while let field = try header.field() {
      guard field.number == 4, !Self.features.contains(field.body.text) else {
        continue
      }
      throw FileError("it needs the feature \(field.body.text.prefix(40)): use an ordinary extract")
    }
  }

  private mutating func readBlock(_ block: VarintReader) throws {
    let fields = try block.fields()
    granularity = fields[17].number == 0 ? 100 : Double(fields[17].int)
    offset = (Double(fields[19].int), Double(fields[20].int))
    strings = []
    var table = fields[1].body
    while let field = try table.field() {
      guard strings.count < Self.mostStrings else { throw DamagedData() }
      if field.number == 1 { strings.append(field.body.text) }
    }
    keys = strings.map(Tags.Key.init)
    var block = block
    while var group = try block.field() {
      while group.number == 2, let element = try group.body.field() {
        switch element.number {
        case 1: try readNode(element.body.fields())
        case 2: try readDenseNodes(element.body.fields())
        case 3: try readWay(element.body.fields())
        case 4: try readRelation(element.body.fields())
        default: break
        }
      }
    }
  }

  private func position(_ latitude: Int64, _ longitude: Int64) -> Position {
    Position(
      latitude: (offset.latitude + granularity * Double(latitude)) / 1e9,
      longitude: (offset.longitude + granularity * Double(longitude)) / 1e9)
  }

  private func tags(of element: [ProtocolField]) throws -> Tags {
    var (keyIndexes, valueIndexes) = (element[2].body, element[3].body)
    var tags = Tags()
    while !keyIndexes.isAtEnd {
      let key = try keys[keyIndexes.number(below: keys.count)]
      let value = try valueIndexes.number(below: strings.count)
      if let key { tags.add(key, strings[value]) }
    }
    return tags
  }

  private func deltas(_ list: VarintReader) throws -> [Int64] {
    var list = list
    var values: [Int64] = []
    while !list.isAtEnd {
      guard values.count < Extract.mostMembers else { throw DamagedData() }
      values.append((values.last ?? 0) &+ (try list.signed()))
    }
    return values
  }

  private mutating func readNode(_ node: [ProtocolField]) throws {
    try extract.addNode(
      id: node[1].signed, at: position(node[8].signed, node[9].signed), tags: tags(of: node))
  }

  private mutating func readDenseNodes(_ dense: [ProtocolField]) throws {
    var (ids, latitudes, longitudes, pairs) = (
      dense[1].body, dense[8].body, dense[9].body, dense[10].body
    )
    var (id, latitude, longitude): (Int64, Int64, Int64) = (0, 0, 0)
    while !ids.isAtEnd {
      id &+= try ids.signed()
      latitude &+= try latitudes.signed()
      longitude &+= try longitudes.signed()
      var tags = Tags()
      while !pairs.isAtEnd, case let index = try pairs.number(below: max(1, keys.count)), index != 0
      {
        let value = try pairs.number(below: strings.count)
        if let key = keys[index] { tags.add(key, strings[value]) }
      }
      try extract.addNode(id: id, at: position(latitude, longitude), tags: tags)
    }
  }

  private mutating func readWay(_ way: [ProtocolField]) throws {
    let nodes = try deltas(way[8].body)
    // With "LocationsOnWays", the file keeps only the nodes that have tags. A location that was
    // missing is written off the globe.
    for (id, location) in zip(nodes, try zip(deltas(way[9].body), deltas(way[10].body))) {
      let position = position(location.0, location.1)
      if position.isValid { try extract.addNode(id: id, at: position, tags: Tags()) }
    }
    try extract.addWay(id: way[1].int, nodes: nodes, tags: tags(of: way))
  }

  private mutating func readRelation(_ relation: [ProtocolField]) throws {
    var (roles, types) = (relation[8].body, relation[10].body)
    var members: [Extract.Member] = []
    for id in try deltas(relation[9].body) {
      let role = try strings[roles.number(below: strings.count)]
      let isWay = try types.unsigned() == 1
      if isWay { members.append(Extract.Member(way: id, isInner: role == "inner")) }
    }
    extract.addRelation(members: members, tags: try tags(of: relation))
  }
}
