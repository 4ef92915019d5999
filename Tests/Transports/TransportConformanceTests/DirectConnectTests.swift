import BLECore
import Testing
import WatthouseDBus
import WatthouseTestSupport

@testable import DirectConnectTransport

extension SeededRandom {
  /// Cuts a stream as a socket or a serial port may.
  mutating func pieces(of stream: [UInt8]) -> [[UInt8]] {
    var (pieces, rest) = ([[UInt8]](), stream[...])
    while !rest.isEmpty {
      let size = int(0...30)
      pieces.append(Array(rest.prefix(size)))
      rest = rest.dropFirst(size)
    }
    return pieces
  }
}

struct DirectConnectTests {
  init() async { await waitForBusyTests() }

  @Test func encodesASubscription() {
    let message = DirectConnectMessage(
      .subscribe, sequence: 3, body: BluetoothUUID(0x2AD2).bytes + [1])
    #expect(message.bytes.hex == "01050300001100002ad200001000800000805f9b34fb01")
  }

  @Test func skipsAnUnknownTypeByItsLength() throws {
    var framer = DirectConnectMessage.Framer()
    let messages = try framer.messages(after: [1, 7, 0, 0, 0, 2, 1, 6] + [1, 4, 9, 6, 0, 0])
    #expect(messages == [.init(nil, body: [1, 6]), .init(.write, sequence: 9, result: 6)])
  }

  @Test func refusesAnotherProtocol() {
    var framer = DirectConnectMessage.Framer()
    #expect(throws: PacketError.self) { try framer.messages(after: Array("HTTP/1.1 400".utf8)) }
  }

  @Test func readsAStreamHoweverItIsCut() throws {
    var random = SeededRandom(seed: 1)
    let sent = (0..<300).map { index in
      DirectConnectMessage(
        .init(rawValue: UInt8(random.int(1...6))), sequence: UInt8(index % 256),
        body: random.bytes(count: index))
    }
    var framer = DirectConnectMessage.Framer()
    let read = try random.pieces(of: sent.flatMap(\.bytes)).flatMap {
      try framer.messages(after: $0)
    }
    #expect(read == sent)
    for message in read {
      let count = message.body.count
      let found = [
        message.services.count, message.characteristics.count, message.packet?.bytes.count,
      ]
      #expect(found == [count / 16, max(count - 16, 0) / 17, count < 16 ? nil : count - 16])
    }
  }

  @Test(arguments: [
    ("tcp:192.168.1.20:36866", "192.168.1.20"), ("TCP:kickr.local:36866", "kickr.local"),
    ("tcp:[::1]:36866", "::1"),
    ("tcp:", nil), ("tcp:host", nil), ("tcp::36866", nil), ("tcp:host:0", nil),
    ("tcp:host:65536", nil),
  ])
  func readsAnId(id: String, host: String?) {
    #expect((try? Endpoint(id))?.host == host)
  }

  @Test(
    arguments: [
      ("ble-service-uuids=0x1826,0x1818", [0x1826, 0x1818]), ("ble-services-uuids=1818", [0x1818]),
      ("serial-number=1818", [0x1826]),
    ] as [(String, Set<BluetoothUUID>)])
  func readsTheServicesInARecord(record: String, services: Set<BluetoothUUID>) {
    let names = ["", "", "KICKR", "", "", "kickr.local", "", ""].map(DBusValue.string)
    let found = Advertisement(
      resolved: names + [.uint16(36866), .array(of: "ay", [.bytes(Array(record.utf8))])])
    #expect(found == Advertisement(id: "tcp:kickr.local:36866", name: "KICKR", services: services))
  }

  @Test func saysThatAvahiIsMissing() async throws {
    try await PrivateBus.run { bus in
      let central = DirectConnectCentral(bus: bus.address)
      let error = await errorThrown(BluetoothError.self) {
        try await central.scan(ScanFilter()) { _ in }
      }
      #expect(error?.description.contains("install the package avahi-daemon") == true)
    }
  }

  @Test func saysThatATrainerDoesNotListen() async throws {
    let (listener, port) = try WiFiTrainer.listen()
    listener.shutDown()
    defer { withExtendedLifetime(listener) {} }
    let error = await errorThrown(BluetoothError.self) {
      try await DirectConnectCentral().connect(to: Advertisement(id: "tcp:127.0.0.1:\(port)")) {}
    }
    #expect(error?.description.contains("connection refused") == true)
  }
}
