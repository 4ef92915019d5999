/// Encodes messages one at a time, and defines each layout when it is first needed.
package struct FITWriter {
  private static let protocolVersion: UInt8 = 0x20
  private static let profileVersion = 21_218

  private var body: [UInt8] = []
  /// By local type.
  private var layouts: [FITMessage.Layout] = []
  private var definitionCount = 0

  package init() {}

  package mutating func append(_ message: FITMessage) {
    body.append(UInt8(layouts.firstIndex(of: message.layout) ?? define(message.layout)))
    body += message.payload
  }

  /// The whole file.
  package var bytes: [UInt8] {
    var file = [14, Self.protocolVersion] + Self.littleEndian(Self.profileVersion, size: 2)
    file += Self.littleEndian(body.count, size: 4) + Array(".FIT".utf8)
    for part in [[], body] {
      file += part
      file += Self.littleEndian(Int(file.withUnsafeBytes(Checksum.of)), size: 2)
    }
    return file
  }

  /// Takes the local type that was defined longest ago.
  private mutating func define(_ layout: FITMessage.Layout) -> Int {
    let local = definitionCount % 16
    definitionCount += 1
    if local == layouts.count { layouts.append(layout) } else { layouts[local] = layout }

    let lists = [layout.fields] + (layout.developerFields.isEmpty ? [] : [layout.developerFields])
    let kind = Self.littleEndian(Int(layout.kind.rawValue), size: 2)
    body += [(lists.count == 2 ? 0x60 : 0x40) | UInt8(local), 0, layout.isBigEndian ? 1 : 0]
    body += layout.isBigEndian ? kind.reversed() : kind
    for list in lists {
      body.append(UInt8(list.count))
      for entry in list { body += [entry.number, entry.size, entry.code] }
    }
    return local
  }

  private static func littleEndian(_ value: Int, size: Int) -> [UInt8] {
    (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
}
