import WatthouseBasics

/// One thing that happened on a link: a line of a capture file.
public struct CaptureLine: Hashable, Sendable {
  /// What happened.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Event: Hashable, Sendable {
    /// A link came up to a device with this name and these characteristics.
    case connect(name: String?, attributes: AttributeTable)
    /// The link closed.
    case disconnect
    /// The device notified or indicated.
    case notification(Packet)
    /// The device answered a read.
    case read(Packet)
    /// The program wrote.
    case write(Packet)
    /// Something of the recording program's own, as a JSON text. Replay passes over it.
    case note(String)
  }

  /// When it happened. A file keeps milliseconds.
  public var time: Duration
  /// The device's id. A note may have an empty one.
  public var device: String
  /// What happened.
  public var event: Event

  /// Describes something that happened.
  public init(time: Duration, device: String, event: Event) {
    self.time = time
    self.device = device
    self.event = event
  }

  /// The line as it stands in a file, without its line end.
  public var text: String {
    let head: JSON = [
      "t_s": (time / .seconds(1)).rounded(places: 3), "device": device.isEmpty ? nil : device,
    ]
    return head.merging(details).text
  }

  private var details: JSON {
    func json(_ direction: String?, _ packet: Packet) -> JSON {
      [
        "direction": direction, "characteristic": packet.characteristic.description,
        "hex": packet.bytes.hex,
      ]
    }
    switch event {
    case .notification(let packet): return json(nil, packet)
    case .read(let packet): return json("read", packet)
    case .write(let packet): return json("write", packet)
    case .disconnect: return ["direction": "disconnect"]
    case .note(let text):
      return ["direction": "note", "note": (try? JSON(parsing: text.utf8)) ?? .string(text)]
    case .connect(let name, let attributes):
      let characteristics = attributes.characteristics.sorted { $0.key < $1.key }
      return [
        "direction": "connect", "name": name,
        "services": attributes.services.sorted().map(\.description),
        "characteristics": JSON(characteristics.map { ("\($0.key)", Int($0.value.rawValue)) }),
      ]
    }
  }
}

extension CaptureLine {
  private struct Fields: Decodable {
    var watthouseCapture: Int?
    var tS: Double?
    var device: String?
    var direction: String?
    var characteristic: String?
    var hex: String?
    var name: String?
    var services: [String]?
    var characteristics: [String: UInt8]?
    var note: JSON?
  }

  /// Gives `nil` for the header, and for a kind of line that a later version has added.
  init?(parsing bytes: ArraySlice<UInt8>, number: Int) throws(CaptureError) {
    func fault(_ reason: String) -> CaptureError { CaptureError(line: number, reason: reason) }
    func uuid(_ text: String) throws(CaptureError) -> BluetoothUUID {
      guard let uuid = BluetoothUUID(parsing: text) else { throw fault("\"\(text)\" is no UUID") }
      return uuid
    }

    let fields: Fields
    do { fields = try JSON.decode(Fields.self, from: bytes) } catch { throw fault("\(error)") }
    if let version = fields.watthouseCapture {
      guard version == 1 else { throw fault("version \(version) needs a newer Watthouse") }
      return nil
    }

    func packet() throws(CaptureError) -> Packet {
      guard let name = fields.characteristic else { throw fault("\"characteristic\" is missing") }
      guard let bytes = fields.hex.flatMap({ [UInt8](hex: $0) }) else {
        throw fault("\"hex\" must be pairs of hexadecimal digits")
      }
      return Packet(try uuid(name), bytes: bytes)
    }

    switch fields.direction {
    case nil, "notify": event = .notification(try packet())
    case "read": event = .read(try packet())
    case "write": event = .write(try packet())
    case "disconnect": event = .disconnect
    case "note": event = .note((fields.note ?? .null).text)
    case "connect":
      var table = AttributeTable()
      for service in fields.services ?? [] { table.services.insert(try uuid(service)) }
      for (name, access) in fields.characteristics ?? [:] {
        table.characteristics[try uuid(name)] = Access(rawValue: access)
      }
      event = .connect(name: fields.name, attributes: table)
    default: return nil
    }
    guard let seconds = fields.tS, (0...1e10).contains(seconds) else {
      throw fault("\"t_s\" must be a number of seconds from 0")
    }
    time = .milliseconds(Int64((seconds * 1000).rounded()))
    device = fields.device ?? (fields.direction == "note" ? "" : "device")
  }
}
