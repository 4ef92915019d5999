/// One message to or from an ANT USB stick (ANT Message Protocol and Usage 5.1, section 7).
package struct ANTMessage: Hashable, Sendable {
  package struct Kind: RawRepresentable, Hashable, Sendable {
    package let rawValue: UInt8
    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// In a response, this stands where a command's kind would, and marks a radio event.
    static let event = Self(rawValue: 0x01)
    static let response = Self(rawValue: 0x40)
    static let unassign = Self(rawValue: 0x41)
    static let assign = Self(rawValue: 0x42)
    static let period = Self(rawValue: 0x43)
    static let searchTimeout = Self(rawValue: 0x44)
    static let frequency = Self(rawValue: 0x45)
    static let networkKey = Self(rawValue: 0x46)
    static let reset = Self(rawValue: 0x4A)
    static let open = Self(rawValue: 0x4B)
    static let close = Self(rawValue: 0x4C)
    static let request = Self(rawValue: 0x4D)
    static let broadcast = Self(rawValue: 0x4E)
    static let acknowledged = Self(rawValue: 0x4F)
    static let channelID = Self(rawValue: 0x51)
    static let capabilities = Self(rawValue: 0x54)
    static let quietSearchTimeout = Self(rawValue: 0x63)
    static let extendedFields = Self(rawValue: 0x6E)
    static let started = Self(rawValue: 0x6F)
  }

  enum Event: UInt8 {
    case searchTimedOut = 0x01
    case acknowledged = 0x05
    case notAcknowledged = 0x06
    case closed = 0x07
    case searchingAgain = 0x08
  }

  private static let sync: UInt8 = 0xA4
  /// No stick sends more. The bound keeps a stray sync byte from holding up the messages behind it.
  private static let longestData = 41

  package var kind: Kind
  package var data: [UInt8]

  package init(_ kind: Kind, _ data: [UInt8]) {
    self.kind = kind
    self.data = data
  }

  package var bytes: [UInt8] {
    let frame = [Self.sync, UInt8(truncatingIfNeeded: data.count), kind.rawValue] + data
    return frame + [frame.reduce(0, ^)]
  }

  var channel: UInt8? { data.first }

  /// A device's 8-byte page.
  package var page: [UInt8]? {
    (kind == .broadcast || kind == .acknowledged) && data.count >= 9 ? Array(data[1..<9]) : nil
  }

  /// The signal's strength in dBm, from a page's extended fields.
  package var rssi: Int? {
    guard page != nil, data.count > 9, data[9] & 0x40 != 0 else { return nil }
    let start = data[9] & 0x80 != 0 ? 14 : 10
    return data.count > start + 1 && data[start] == 0x20
      ? Int(Int8(bitPattern: data[start + 1])) : nil
  }

  var event: Event? { code(for: .event).flatMap(Event.init) }

  /// The stick's verdict, if this is its response to that kind of command. 0 means done.
  func code(for command: Kind) -> UInt8? {
    kind == .response && data.count >= 3 && data[1] == command.rawValue ? data[2] : nil
  }

  /// Cuts a serial stream into messages. Nothing is escaped, so the checksum tells where one begins.
  package struct Framer: Sendable {
    private var pending: [UInt8] = []

    package init() {}

    package mutating func messages(after bytes: [UInt8]) -> [ANTMessage] {
      pending += bytes
      var (messages, start) = ([ANTMessage](), 0)
      while pending.count - start >= 4 {
        let length = Int(pending[start + 1])
        let end = start + length + 4
        if pending[start] == sync, length <= longestData {
          guard end <= pending.count else { break }
          if pending[start..<end].reduce(0, ^) == 0 {
            let data = Array(pending[(start + 3)..<(end - 1)])
            messages.append(ANTMessage(Kind(rawValue: pending[start + 2]), data))
            start = end
            continue
          }
        }
        start += 1
      }
      pending.removeFirst(start)
      return messages
    }
  }
}
