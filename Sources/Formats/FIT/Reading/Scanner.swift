/// A data message, read in place. The scanner has checked that all of it is there.
struct RawMessage {
  let local: Int
  let kind: FITMessage.Kind
  let start: UnsafeRawPointer
  let size: Int
  /// In FIT's own seconds, from the timestamp field or a compressed header.
  let time: Int?
  let isCompressed: Bool

  func copy(_ layout: FITMessage.Layout) -> FITMessage {
    let payload = Array(UnsafeRawBufferPointer(start: start, count: size))
    var message = FITMessage(layout: layout, payload: payload)
    if isCompressed { message[.timestamp] = time.map { $0 + fitEpoch } }
    return message
  }
}

protocol MessageVisitor {
  mutating func define(_ local: Int, as definition: Definition)
  mutating func visit(_ message: RawMessage)
}

/// Walks the messages of a file, and of any that are chained to it, without copying them.
struct Scanner {
  /// Over ten days of a record and its beats each second.
  static let mostMessages = 2_000_000

  private let bytes: UnsafeRawBufferPointer
  private var position = 0
  private var messageCount = 0
  private var warnings: [FITWarning] = []

  static func scan(_ bytes: [UInt8], into visitor: inout some MessageVisitor) throws(FITError)
    -> [FITWarning]
  {
    guard FITFile.isFIT(bytes) else { throw bytes.isEmpty ? .empty : .notFIT }
    let (count, warnings) = bytes.withUnsafeBytes { bytes in
      var scanner = Scanner(bytes: bytes)
      while FITFile.isFIT(bytes[scanner.position...]), scanner.scanFile(into: &visitor) {}
      return (scanner.messageCount, scanner.warnings)
    }
    guard count > 0 else { throw .noMessages }
    guard count <= mostMessages else { throw .tooManyMessages(limit: mostMessages) }
    return warnings
  }

  /// Returns whether the file ended as it should, so that another may follow.
  private mutating func scanFile(into visitor: inout some MessageVisitor) -> Bool {
    let start = position
    let stated = bytes.loadUnaligned(fromByteOffset: start + 4, as: UInt32.self).littleEndian
    position = min(start + Int(bytes[start]), bytes.count)
    let isClosed = stated > 0 && stated <= bytes.count - position
    let end = isClosed ? position + Int(stated) : bytes.count

    let fault = scanMessages(upTo: end, into: &visitor)
    guard isClosed, end + 2 <= bytes.count else {
      // The last two bytes of a file with no stated size may be its checksum.
      warn(end - position > 2 ? fault ?? .cutShort : .cutShort)
      return false
    }
    if let fault {
      warn(fault)
    } else if Checksum.of(UnsafeRawBufferPointer(rebasing: bytes[start..<end + 2])) != 0 {
      warn(.wrongChecksum)
    }
    position = end + 2
    return messageCount <= Self.mostMessages
  }

  private mutating func scanMessages(upTo end: Int, into visitor: inout some MessageVisitor)
    -> FITWarning?
  {
    var definitions = [Definition?](repeating: nil, count: 16)
    var lastTime: Int?
    while position < end, messageCount <= Self.mostMessages {
      let header = Int(bytes[position])
      if header & 0xC0 == 0x40 {
        let rest = UnsafeRawBufferPointer(rebasing: bytes[position + 1..<end])
        guard let definition = Definition(rest, hasDeveloperFields: header & 0x20 != 0) else {
          return .cutShort
        }
        definitions[header & 0x0F] = definition
        visitor.define(header & 0x0F, as: definition)
        position += 1 + definition.length
        continue
      }

      let isCompressed = header & 0x80 != 0
      let local = isCompressed ? header >> 5 & 3 : header & 0x0F
      guard let definition = definitions[local] else { return .undefinedMessage(offset: position) }
      guard definition.messageSize < end - position else { return .cutShort }
      let start = bytes.baseAddress! + position + 1
      var time = definition.timestamp.number(in: start).flatMap { UInt32(exactly: $0) }.map {
        Int($0)
      }
      if isCompressed, time == nil, let lastTime { time = lastTime + (header - lastTime) & 31 }
      lastTime = time ?? lastTime
      visitor.visit(
        RawMessage(
          local: local, kind: definition.kind, start: start, size: definition.messageSize,
          time: time, isCompressed: isCompressed))
      messageCount += 1
      position += 1 + definition.messageSize
    }
    return nil
  }

  private mutating func warn(_ warning: FITWarning) {
    if !warnings.contains(warning), warnings.count < 8 { warnings.append(warning) }
  }
}
