/// An open connection to one device. A transport implements the byte-level requirements, and gives
/// each a time-out. Programs use the typed calls above them.
public protocol Link: Sendable {
  /// What the device offers.
  var attributes: AttributeTable { get }
  /// Where the transport puts what arrives, and says that the link has closed.
  var inbox: LinkInbox { get }

  /// Reads a value.
  func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8]
  /// Writes a value of up to 512 bytes, with a response if the characteristic offers one.
  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws
  /// Turns notifications or indications on or off. Programs call `packets(of:)` instead.
  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws
  /// Closes the link and its inbox, even in a cancelled task. Closing twice is harmless.
  func disconnect() async
}

/// ``Link``, under a name that a file which imports SwiftUI can use too.
public typealias DeviceLink = Link

extension Link {
  /// Reads and decodes a value.
  public func read<Value>(_ characteristic: Characteristic<Value>) async throws -> Value {
    try Value(bytes: try await read(bytesOf: characteristic.uuid))
  }

  /// Encodes and writes a value.
  public func write<Value>(_ value: Value, to characteristic: Characteristic<Value>) async throws {
    try await write(bytes: value.bytes, to: characteristic.uuid)
  }

  /// Writes a value that is `Data`, or any other bytes.
  public func write(data: some Sequence<UInt8>, to characteristic: BluetoothUUID) async throws {
    try await write(bytes: Array(data), to: characteristic)
  }

  /// Subscribes to a characteristic. Packets that do not decode are skipped; in all else it is as
  /// ``packets(of:)``.
  public func notifications<Value>(of characteristic: Characteristic<Value>) async throws
    -> AsyncCompactMapSequence<AsyncStream<Packet>, Value>
  {
    try await packets(of: [characteristic.uuid]).compactMap { try? Value(bytes: $0.bytes) }
  }

  /// Subscribes to several characteristics, whose packets come in the order in which they arrived.
  ///
  /// The stream ends when the link closes. Cancelling its reader, or dropping it, ends the
  /// subscription. A reader that falls over 1,024 packets behind loses the oldest.
  public func packets(of characteristics: [BluetoothUUID]) async throws -> AsyncStream<Packet> {
    if let absent = characteristics.first(where: { !attributes.contains($0) }) {
      throw BluetoothError.missing(absent)
    }
    return try await inbox.subscribe(to: characteristics, on: self)
  }

  /// Returns when the link has closed, or the task is cancelled.
  public func closed() async { await inbox.closed() }
}
