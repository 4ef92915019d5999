import BLECore

extension BluetoothUUID {
  package static let reflexService: Self = "1a120001-35e0-4186-b23f-3d791b2886e0"
}

extension Characteristic<SequenceCommand> {
  package static var reflexSequence: Self { Self("1a120002-35e0-4186-b23f-3d791b2886e0", .write) }
}

extension Characteristic<[UInt16]> {
  /// Each step's length in milliseconds. Writing it starts the drill.
  package static var reflexTiming: Self { Self("1a120003-35e0-4186-b23f-3d791b2886e0", .write) }
}

extension Characteristic<StepResponse> {
  package static var reflexResponse: Self { Self("1a120004-35e0-4186-b23f-3d791b2886e0", .notify) }
}

/// What a coach writes to the sequence characteristic.
package enum SequenceCommand: Hashable, DataConvertible {
  /// The targets of the next drill.
  case targets([UInt8])
  case stop
  /// Asks for the responses of the present or the latest drill again.
  case resend

  package init(from reader: inout ByteReader) {
    switch reader.readRest() {
    case [0xFF]: self = .stop
    case [0xFE]: self = .resend
    case let targets: self = .targets(targets)
    }
  }

  package func encode(to writer: inout ByteWriter) {
    switch self {
    case .targets(let targets): writer.write(bytes: targets)
    case .stop: writer.write(bytes: [0xFF])
    case .resend: writer.write(bytes: [0xFE])
    }
  }
}

extension StepResponse: DataConvertible {
  package init(from reader: inout ByteReader) throws(PacketError) {
    let reaction: UInt32 = try reader.read("reaction time")
    reactionMs = reaction == .max ? nil : Int(clamping: reaction)
    target = Int(try reader.read("target") as UInt8)
    outcome = try reader.readCase("outcome")
    step = Int(try reader.read("step") as UInt16)
    round = 0
  }

  package func encode(to writer: inout ByteWriter) {
    writer.write(reactionMs.map { UInt32(clamping: $0) } ?? UInt32.max)
    writer.write(UInt8(clamping: target))
    writer.write(outcome.rawValue)
    writer.write(UInt16(clamping: step))
  }
}
