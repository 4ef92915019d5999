/// Takes what a ``FITRecordReader`` finds, in file order.
package protocol FITRecordHandler: AnyObject {
  func record(_ values: FITRecordValues)
  /// One interval of an `hrv` message.
  func beat(milliseconds: UInt16)
  func message(_ message: FITMessage)
}

/// The fast way through an activity or a course. Records are decoded in place, with no allocation,
/// and only the other messages that are asked for are copied.
package struct FITRecordReader {
  private let handler: any FITRecordHandler
  private let kinds: [FITMessage.Kind]
  private var records = [RecordLayout](repeating: RecordLayout(), count: 16)
  private var beats = [Slot](repeating: Slot(), count: 16)
  /// Only for the kinds that are copied.
  private var layouts = [FITMessage.Layout?](repeating: nil, count: 16)
  private var overrides: [Int: NativeOverride] = [:]
  private var sixteenths = 0

  package static func read(
    _ bytes: [UInt8], copying kinds: [FITMessage.Kind], into handler: any FITRecordHandler
  ) throws(FITError) -> [FITWarning] {
    var reader = FITRecordReader(handler: handler, kinds: kinds + [.fieldDescription])
    return try Scanner.scan(bytes, into: &reader)
  }
}

extension FITRecordReader: MessageVisitor {
  mutating func define(_ local: Int, as definition: Definition) {
    layouts[local] = kinds.contains(definition.kind) ? definition.layout : nil
    if definition.kind == .record {
      records[local] = RecordLayout(definition, overrides: overrides)
    } else if definition.kind == .hrv {
      beats[local] = Slot()
      definition.forEachField { entry, offset, isDevelopers in
        guard entry.number == FITHRV.intervals.number, !isDevelopers else { return }
        beats[local] = Slot(entry, at: offset, isBigEndian: definition.isBigEndian)
      }
    }
  }

  mutating func visit(_ message: RawMessage) {
    if message.kind == .record {
      handler.record(records[message.local].values(of: message, sixteenths: &sixteenths))
    } else if message.kind == .hrv {
      let slot = beats[message.local]
      for element in 0..<slot.count {
        let stored = slot.number(in: message.start, element: element).flatMap {
          UInt16(exactly: $0)
        }
        if let stored { handler.beat(milliseconds: stored) }
      }
    } else if let layout = layouts[message.local] {
      let copy = message.copy(layout)
      if message.kind != .fieldDescription {
        handler.message(copy)
      } else if let (key, value) = NativeOverride.described(by: copy) {
        overrides[key] = value
      }
    }
  }
}

extension FITMessage.Kind {
  fileprivate static var fieldDescription: Self { Self(rawValue: 206) }
}
