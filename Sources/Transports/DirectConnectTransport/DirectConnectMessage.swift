import BLECore

/// One message of Wahoo's Direct Connect, which carries GATT over TCP.
package struct DirectConnectMessage: Hashable, Sendable {
  package enum Kind: UInt8, Sendable {
    case services = 1
    case characteristics, read, write, subscribe, notification
  }

  private static let version: UInt8 = 1
  private static let headerSize = 6

  /// `nil` for a type that is not known, which is skipped.
  package var kind: Kind?
  package var sequence: UInt8
  /// 0 in a request, and for success.
  package var result: UInt8
  package var body: [UInt8]

  package init(_ kind: Kind?, sequence: UInt8 = 0, result: UInt8 = 0, body: [UInt8] = []) {
    self.kind = kind
    self.sequence = sequence
    self.result = result
    self.body = body
  }

  /// The length is big-endian.
  package var bytes: [UInt8] {
    let length = [body.count >> 8, body.count].map { UInt8(truncatingIfNeeded: $0) }
    return [Self.version, kind?.rawValue ?? 0, sequence, result] + length + body
  }

  /// The UUID that begins the body, and the value after it.
  package var packet: Packet? {
    BluetoothUUID(bytes: body.prefix(16)).map { Packet($0, bytes: Array(body.dropFirst(16))) }
  }

  /// The body of an answer about services.
  package var services: [BluetoothUUID] {
    stride(from: 0, to: body.count, by: 16).compactMap {
      BluetoothUUID(bytes: body[$0...].prefix(16))
    }
  }

  /// The body of an answer about a service's characteristics. Its property bits are not Bluetooth's.
  package var characteristics: [(uuid: BluetoothUUID, access: Access)] {
    let meanings: [(bit: UInt8, access: Access)] = [
      (1, .read), (2, .write), (4, .notify), (8, .notify),
    ]
    return stride(from: 32, to: body.count, by: 17).compactMap { end in
      let access = Access(meanings.filter { body[end] & $0.bit != 0 }.map(\.access))
      return BluetoothUUID(bytes: body[(end - 16)..<end]).map { ($0, access) }
    }
  }

  /// Cuts a TCP stream into messages. It holds at most one, of up to 64 KiB, that is not yet whole.
  package struct Framer: Sendable {
    private var pending: [UInt8] = []

    package init() {}

    /// Throws if a message does not begin with the protocol's version. Nothing in the stream marks
    /// the start of the next, so it cannot be read any further.
    package mutating func messages(after bytes: [UInt8]) throws(PacketError)
      -> [DirectConnectMessage]
    {
      pending += bytes
      var (messages, start) = ([DirectConnectMessage](), 0)
      defer { pending.removeFirst(start) }
      while pending.count - start >= headerSize {
        guard pending[start] == version else { throw .invalid(field: "version", offset: 0) }
        let end = start + headerSize + (Int(pending[start + 4]) << 8 | Int(pending[start + 5]))
        guard end <= pending.count else { break }
        messages.append(
          DirectConnectMessage(
            Kind(rawValue: pending[start + 1]), sequence: pending[start + 2],
            result: pending[start + 3], body: Array(pending[(start + headerSize)..<end])))
        start = end
      }
      return messages
    }
  }
}
