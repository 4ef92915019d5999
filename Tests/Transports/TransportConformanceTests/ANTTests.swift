import BLECore
import Glibc
import Testing
import WatthouseBasics
import WatthouseSystemCalls
import WatthouseTestSupport
import WatthouseTransportConformance

@testable import ANTTransport

struct ANTMessageTests {
  @Test func encodesAReset() {
    #expect(ANTMessage(.reset, [0]).bytes == [0xA4, 0x01, 0x4A, 0x00, 0xEF])
  }

  @Test func findsTheMessageAfterNoise() {
    var framer = ANTMessage.Framer()
    let noise: [UInt8] = [0, 0, 0xA4, 0xFF, 0xA4, 0x02, 0x4E]
    #expect(
      framer.messages(after: noise + [0xA4, 0x01, 0x4A, 0x00, 0xEF]) == [ANTMessage(.reset, [0])])
  }

  @Test func readsAStreamHoweverItIsCutOrDamaged() {
    var random = SeededRandom(seed: 2)
    for _ in 0..<50 {
      let sent: [ANTMessage] = (0..<20).map {
        ANTMessage(.broadcast, random.bytes(count: $0) + [0xA4])
      }
      let stream: [UInt8] = sent.flatMap { $0.bytes + [0] }
      var framer = ANTMessage.Framer()
      #expect(random.pieces(of: stream).flatMap { framer.messages(after: $0) } == sent)
      let recovered = framer.messages(
        after: random.damaging(stream) + random.bytes(count: 99) + stream)
      #expect(recovered.suffix(10) == sent.suffix(10))
      #expect(recovered.compactMap(\.rssi).allSatisfy { abs($0) <= 128 })
    }
  }

  @Test(arguments: [
    ("", nil), ("4020c480", -60), ("c001007801" + "20b080", -80), ("8001007801", nil),
    ("4010010203", nil), ("40", nil),
  ])
  func readsTheSignalStrength(fields: String, rssi: Int?) throws {
    let data = try #require([UInt8](hex: "00" + "0000000000000000" + fields))
    #expect(ANTMessage(.broadcast, data).rssi == rssi)
  }

  @Test(
    arguments: [
      ("ant:120", 0), ("ANT:17:4321", 4321), ("ant:", nil), ("ant:5", nil), ("ant:120:", nil),
      ("ant:120:65536", nil),
      ("ant:120:1:1", nil),
    ] as [(String, UInt16?)])
  func readsAnId(id: String, number: UInt16?) {
    #expect((try? ANTDevice(id: id))?.number == number)
  }

  @Test(arguments: [
    "1122330A0D556677\r\n", "11 22 33 0a 0d 55 66 77",
    "{0x11, 0x22, 0x33, 0x0A, 0x0D, 0x55, 0x66, 0x77}",
  ])
  func readsAKeyAsItIsPasted(text: String) throws {
    #expect(try ANTCentral.bytes(ofKey: text).hex == FakeStick.key)
  }

  @Test func findsTheStickAmongSerialDevices() throws {
    let folder = try TemporaryFolder()
    for (name, vendor) in [("ttyUSB0", "0403"), ("ttyUSB1", "0fcf")] {
      for path in ["usb/\(vendor)/interface/\(name)", "tty/\(name)"] {
        try Files.createFolder("\(folder.path)/\(path)")
      }
      try folder.write("\(vendor)\n".utf8, to: "usb/\(vendor)/idVendor")
      symlink("\(folder.path)/usb/\(vendor)/interface/\(name)", "\(folder.path)/tty/\(name)/device")
    }
    #expect(StickPort.find(in: "\(folder.path)/tty") == "/dev/ttyUSB1")
  }
}

struct ANTCentralTests {
  private let strap = FakeStick.Sensor(type: 120, number: 40321)
  private let trainer = FakeStick.Sensor(type: 17, number: 7)
  private let page: [UInt8] = [0x31, 0xA4, 0x0A, 0x0D, 0x11, 0x13, 0x03, 0xFF]

  private func connect(_ id: String, on central: ANTCentral) async throws -> any Link {
    try await central.connect(to: Advertisement(id: id)) {}
  }

  private func problem(_ work: () async throws -> Void) async -> String {
    do { try await work() } catch { return "\(error)" }
    return ""
  }

  @Test func findsEachTypeWithItsNumberAndStrength() async throws {
    let stick = try await FakeStick([strap, trainer])
    var found: Set<Advertisement> = []
    for try await device in Radio(stick.central).scan() {
      found.insert(device)
      if found.count == 2 { break }
    }
    #expect(Set(found.map(\.id)) == ["ant:120:40321", "ant:17:7"])
    #expect(found.allSatisfy { $0.rssi == -60 })
  }

  @Test(arguments: ["ant:120", "ant:120:40321", "ANT+ heart"])
  func findsAStrapHoweverItIsNamed(name: String) async throws {
    let stick = try await FakeStick([trainer, strap])
    #expect(try await Radio(stick.central).find(ScanFilter(device: name)).id == "ant:120:40321")
  }

  @Test func keepsChannelsApartAndLosesOnlyTheDeviceThatWent() async throws {
    let stick = try await FakeStick([strap, trainer], failures: 2)
    let central = stick.central
    let (heart, bike) = (
      try await connect("ant:120:40321", on: central), try await connect("ant:17:7", on: central)
    )
    let beats = try await heart.packets(of: [BluetoothUUID(antDeviceType: 120)])
    await stick.broadcast(page.reversed(), from: trainer)
    await stick.broadcast(page, from: strap)
    await stick.lose(strap)
    #expect(await beats.take(9).map(\.bytes) == [page])

    try await bike.write(bytes: page, to: BluetoothUUID(antDeviceType: 17))
    #expect(await stick.received == [page])
    await heart.disconnect()
    await bike.disconnect()
    #expect(await stick.open.isEmpty)
    #expect(try await stick.central.examine() == 8, "The port is free for another program.")
  }

  @Test func saysWhenItsChannelsOrThePortAreTaken() async throws {
    let stick = try await FakeStick([strap, trainer], channels: 1)
    let central = stick.central
    let link = try await connect("ant:120", on: central)
    #expect(
      await problem { _ = try await connect("ant:17", on: central) }.contains("all 1 channels"))
    #expect(await problem { _ = try await stick.central.examine() }.contains("another program"))
    await link.disconnect()
    await (try connect("ant:17", on: central)).disconnect()
  }

  @Test func closesLinksWhenTheStickIsPulledOut() async throws {
    let stick = try await FakeStick([strap])
    let link = try await connect("ant:120", on: stick.central)
    await stick.unplug()
    await link.closed()
    await #expect(throws: BluetoothError.disconnected) {
      try await link.write(bytes: page, to: BluetoothUUID(antDeviceType: 120))
    }
  }

  @Test func resetsAStickThatHasStoppedAnswering() async throws {
    let stick = try await FakeStick([strap])
    let central = stick.central
    let link = try #require(try await connect("ant:120", on: central) as? any PingableLink)
    try await link.ping()
    #expect(!link.inbox.isClosed)
    await stick.hang()
    try await link.ping()
    await link.closed()
    await (try connect("ant:120", on: central)).disconnect()
  }

  @Test func tellsItsState() async throws {
    let stick = try await FakeStick([])
    #expect(await stick.central.state() == .ready)
    #expect(await ANTCentral(stick: stick.path) { nil }.state() == .notAuthorised)
    #expect(await ANTCentral(stick: stick.path + "-absent") { FakeStick.key }.state() == .missing)
  }

  @Test func takesAKeyThatIsSuppliedLater() async throws {
    let (stick, key) = (try await FakeStick([strap]), Locked<String?>(nil))
    let central = ANTCentral(stick: stick.path) { key.withLock { $0 } }
    #expect(await problem { _ = try await central.examine() }.contains("your own network key"))
    key.withLock { $0 = "1122" }
    #expect(await problem { _ = try await central.examine() }.contains("16 hex digits"))
    key.withLock { $0 = FakeStick.key }
    await (try connect("ant:120", on: central)).disconnect()
  }

  @Test func writesNothingToAFileThatIsNoSerialDevice() async throws {
    let path = try TemporaryFolder().write("notes".utf8, to: "notes.txt")
    #expect(
      await problem { _ = try await ANTCentral(stick: path) { FakeStick.key }.examine() }.contains(
        "not a serial"))
    #expect(try Files.read(path) == Array("notes".utf8))
  }
}
