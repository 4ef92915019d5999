import BLECore

/// A frame of CSAFE, the command protocol of Concept2 monitors.
package struct CSAFEFrame: DataConvertible, Hashable, Sendable {
  /// The commands, or a status byte and the answers.
  package var contents: [UInt8]

  /// Takes the contents, with no checksum and no escapes.
  package init(contents: [UInt8]) { self.contents = contents }

  /// For an answer: whether the monitor accepted the frame before it.
  package var isAccepted: Bool { contents.first.map { $0 & 0x30 == 0 } ?? false }

  /// The frame in the pieces of 20 bytes in which it travels.
  package var pieces: [[UInt8]] {
    let bytes = bytes
    return stride(from: 0, to: bytes.count, by: 20).map {
      Array(bytes[$0...].prefix(20))
    }
  }

  static let extendedStart: UInt8 = 0xF0
  static let start: UInt8 = 0xF1
  static let end: UInt8 = 0xF2
  private static let escape: UInt8 = 0xF3

  /// Reads a standard frame, or an extended one without its addresses.
  package init(from reader: inout ByteReader) throws(PacketError) {
    let first: UInt8 = try reader.read("start byte")
    guard first == Self.start || first == Self.extendedStart else {
      throw .invalid(field: "start byte", offset: reader.offset - 1)
    }
    var body: [UInt8] = []
    while case let byte = try reader.read("end byte") as UInt8, byte != Self.end {
      body.append(byte == Self.escape ? try 0xF0 | reader.read("escaped byte") & 3 : byte)
    }
    body = Array(body.dropFirst(first == Self.start ? 0 : 2))
    guard let checksum = body.popLast(), body.reduce(0, ^) == checksum else {
      throw .invalid(field: "checksum", offset: reader.offset - 2)
    }
    contents = body
  }

  /// Writes a standard frame.
  package func encode(to writer: inout ByteWriter) {
    writer.write(Self.start)
    for byte in contents + [contents.reduce(0, ^)] {
      writer.write(bytes: byte & 0xFC == 0xF0 ? [Self.escape, byte & 3] : [byte])
    }
    writer.write(Self.end)
  }
}

/// Joins pieces, which can be cut anywhere, into frames.
package struct CSAFEAssembler: Sendable {
  /// Twice the longest frame that a monitor takes.
  private static let longestFrame = 240
  private var pending: [UInt8] = []

  /// Starts with no pieces.
  package init() {}

  /// Returns the frames that this piece completes. Damaged frames and stray bytes are dropped.
  package mutating func add(_ piece: [UInt8]) -> [CSAFEFrame] {
    var frames: [CSAFEFrame] = []
    for byte in piece {
      let starts = byte == CSAFEFrame.start || byte == CSAFEFrame.extendedStart
      if starts || pending.count == Self.longestFrame { pending = [] }
      pending.append(byte)
      guard byte == CSAFEFrame.end else { continue }
      if let frame = try? CSAFEFrame(bytes: pending) { frames.append(frame) }
      pending = []
    }
    return frames
  }
}

extension Characteristic<[UInt8]> {
  /// Frames to a PM5. Wait for the answer to each.
  package static var pm5Commands: Self { Self(.pm5(0x21), .write) }
  /// A PM5's answers.
  package static var pm5Answers: Self { Self(.pm5(0x22), .notify) }
}
