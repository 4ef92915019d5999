import BLECore
import Testing

@Test(
  arguments: [
    ("0x2A37", "2a37"), ("00002A37-0000-1000-8000-00805F9B34FB", "2a37"), ("ANT:120", "ant:120"),
    ("CE06003143E511E4916C0800200C9A66", "ce060031-43e5-11e4-916c-0800200c9a66"),
    ("2a3", nil), ("+a37", nil), ("ant:256", nil), ("", nil),
  ] as [(String, String?)])
func readsUUIDs(text: String, shortest: String?) {
  let uuid = BluetoothUUID(parsing: text)
  #expect(uuid?.description == shortest)
  #expect(uuid.flatMap { BluetoothUUID(bytes: $0.bytes) } == uuid)
}

@Test func readsLittleEndianFields() throws {
  var reader = ByteReader([0xFE, 0xFF, 0x01, 0x02, 0x83, 0x07])
  #expect(try reader.read("a") as Int16 == -2)
  #expect(try reader.read("b", size: 3) as UInt32 == 0x83_0201)
  #expect(throws: PacketError.truncated(field: "c", offset: 5)) { try reader.read("c") as UInt16 }
}

@Test(
  arguments: [("0x16 4E-1b:03", [0x16, 0x4E, 0x1B, 3]), ("164", nil), ("zz", nil), ("１６", nil)]
    as [(String, [UInt8]?)])
func readsHex(text: String, bytes: [UInt8]?) { #expect([UInt8](hex: text) == bytes) }
