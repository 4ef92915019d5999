/// A FIT file as a list of messages, to read or to write.
///
/// Messages and fields that this module has no name for, and developer fields, are kept as they are.
public struct FITFile: Sendable {
  /// The messages in file order. Files that are chained together read as one list.
  public var messages: [FITMessage]
  /// The faults that reading passed over.
  public private(set) var warnings: [FITWarning] = []

  /// A file of these messages. Other programs expect the first to be a ``FITMessage/Kind/fileID``.
  public init(messages: [FITMessage] = []) { self.messages = messages }

  /// Reads a file. A damaged one gives what it holds, and ``warnings``.
  public init(bytes: [UInt8]) throws(FITError) {
    var collector = MessageCollector()
    warnings = try Scanner.scan(bytes, into: &collector)
    messages = collector.messages
  }

  /// Reads a file from `Data`, or any other bytes.
  public init(data: some Sequence<UInt8>) throws(FITError) { try self.init(bytes: Array(data)) }

  /// The messages of one kind, in file order.
  public func messages(_ kind: FITMessage.Kind) -> [FITMessage] {
    messages.filter { $0.kind == kind }
  }

  /// Whether bytes start as a FIT file does.
  public static func isFIT(_ bytes: some Collection<UInt8>) -> Bool {
    bytes.dropFirst(8).starts(with: ".FIT".utf8) && bytes.first! >= 12
  }

  /// The file as it is stored, with its header and checksums.
  public var bytes: [UInt8] {
    var writer = FITWriter()
    for message in messages { writer.append(message) }
    return writer.bytes
  }
}

private struct MessageCollector: MessageVisitor {
  var messages: [FITMessage] = []
  private var layouts = [FITMessage.Layout?](repeating: nil, count: 16)

  mutating func define(_ local: Int, as definition: Definition) {
    layouts[local] = definition.layout
  }

  mutating func visit(_ message: RawMessage) {
    messages.append(message.copy(layouts[message.local]!))
  }
}
