// Passes Foundation's Data wherever the library takes a packet.
import FitnessDevices
import Foundation
import Testing

private actor Display: GATTService {
  static let uuid: BluetoothUUID = 0xFFF0
  @Served(Characteristic<String>(0xFFF1, .write)) var text = ""
  var attributes: [any Attribute] { [$text] }
}

@Test func decodesAPartOfSomeData() throws {
  let data = Data([0xFF, 0x00, 0x48]).dropFirst()
  #expect(try HeartRateMeasurement(data: data).beatsPerMinute == 72)
  #expect(Packet(0x2A37, data: data).bytes == [0x00, 0x48])
}

@Test func writesData() async throws {
  let display = Display()
  let link: any DeviceLink = await MemoryLink(to: display)
  try await link.write(data: Data("Go".utf8), to: 0xFFF1)
  #expect(await display.text == "Go")
}
