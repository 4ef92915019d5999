import Testing
import WatthouseTestSupport

@testable import FIT

private func hex(_ text: String) -> [UInt8] {
  text.split(whereSeparator: \.isWhitespace).map { UInt8($0, radix: 16)! }
}

private let noon = 1_704_110_400

/// A `file_id`, and a record of 200 W and 140 bpm at noon.
private let example = hex(
  """
  0e 20 e2 52 2e 00 00 00 2e 46 49 54 5f ee  40 00 00 00 00 03 00 01 00 01 02 84 04 04 86
  00 04 ff 00 40 5d f5 3f  41 00 00 14 00 03 fd 04 86 07 02 84 03 01 02  01 40 5d f5 3f c8 00 8c  2f 04
  """)

/// A whole file with a 12-byte header.
private func file(_ body: String) -> [UInt8] {
  let bytes = hex("0c 10 00 00 \(String(hex(body).count, radix: 16)) 00 00 00 2e 46 49 54 \(body)")
  let crc = bytes.withUnsafeBytes(Checksum.of)
  return bytes + [UInt8(crc & 0xFF), UInt8(crc >> 8)]
}

private final class Records: FITRecordHandler {
  var values: [FITRecordValues] = []

  init(_ bytes: [UInt8]) throws { _ = try FITRecordReader.read(bytes, copying: [], into: self) }
  func record(_ values: FITRecordValues) { self.values.append(values) }
  func beat(milliseconds: UInt16) {}
  func message(_ message: FITMessage) {}
}

@Test func checksumMatchesTheStandardsCheckValue() {
  let crc = Array("123456789".utf8).withUnsafeBytes(Checksum.of)
  #expect(crc == 0xBB3D)
}

@Test func readsAndWritesTheExample() throws {
  let identity = FITMessage(.fileID) {
    $0[FITFileID.type] = 4
    $0[FITFileID.manufacturer] = 255
    $0[FITFileID.timeCreated] = noon
  }
  let record = FITMessage(.record) {
    $0[.timestamp] = noon
    $0[FITRecord.power] = 200
    $0[FITRecord.heartRate] = 140
  }
  let read = try FITFile(bytes: example)
  #expect(read.messages == [identity, record] && read.warnings == [])
  #expect(FITFile(messages: [identity, record]).bytes == example)
}

private func changing(_ index: Int, to byte: UInt8) -> [UInt8] {
  example.indices.map { $0 == index ? byte : example[$0] }
}

private let damaged: [([UInt8], Int, [FITWarning])] = [
  (example + example, 4, []), (example + [0, 0, 0], 2, []), (example.dropLast(2), 2, [.cutShort]),
  (example.dropLast(3), 1, [.cutShort]), (changing(4, to: 0), 2, [.cutShort]),
  (changing(57, to: 1), 2, [.wrongChecksum]),
  (changing(52, to: 9), 1, [.undefinedMessage(offset: 52)]),
]

@Test(arguments: damaged)
func keepsWhatADamagedFileHolds(bytes: [UInt8], count: Int, warnings: [FITWarning]) throws {
  let read = try FITFile(bytes: bytes)
  #expect((read.messages.count, read.warnings) == (count, warnings))
}

private let unusable: [([UInt8], FITError)] = [
  ([], .empty), (changing(9, to: 0), .notFIT), (Array(example.prefix(20)), .noMessages),
]

@Test(arguments: unusable)
func refusesWhatHoldsNothing(bytes: [UInt8], error: FITError) {
  #expect(throws: error) { try FITFile(bytes: bytes) }
}

@Test func readsBigEndianAndSkipsFieldsOfOddSizes() throws {
  // A one-byte uint32 distance, a power, a negative grade and an unknown heart rate.
  let bytes = file("40 00 01 00 14 04 05 01 86 07 02 84 09 02 83 03 01 02  00 09 01 2c ff 06 ff")
  var record = try FITFile(bytes: bytes).messages[0]
  let fields = [FITRecord.distance, FITRecord.power, FITRecord.grade, FITRecord.heartRate]
  #expect(fields.map { record[$0] } == [nil, 300, -2.5, nil])
  let fast = try Records(bytes).values[0]
  #expect([fast.distance, fast.power, fast.grade, fast.heartRate] == [nil, 300, -2.5, nil])
  record[FITRecord.distance] = 12.34
  let reread = try FITFile(bytes: FITFile(messages: [record]).bytes).messages[0]
  #expect(fields.map { reread[$0] } == [12.34, 300, -2.5, nil])
}

@Test func followsCompressedTimesAndDistancesRoundTheirWrap() throws {
  let bytes = file(
    """
    40 00 00 15 00 01 fd 04 86  00 e8 03 00 00
    41 00 00 14 00 01 08 03 0d  a3 f4 01 ff  a4 f4 01 01
    """)
  let expected: [Int?] = [1027 + fitEpoch, 1028 + fitEpoch]
  #expect(try FITFile(bytes: bytes).messages(.record).map { $0[.timestamp] } == expected)
  let values = try Records(bytes).values
  #expect(values.map(\.time) == expected)
  #expect([values[0].distance, values[1].distance, values[0].speed] == [255, 257, 5])
}

@Test func takesDeveloperFieldsThatStandForOrdinaryOnes() throws {
  // Developer field 3 is a uint8 speed in km/h.
  let bytes = file(
    """
    40 00 00 ce 00 05 00 01 02 01 01 02 02 01 02 0f 01 02 08 04 07  00 00 03 02 06 6b 6d 2f 68
    61 00 00 14 00 01 03 01 02 01 03 01 00  01 8c 12
    """)
  var messages = try FITFile(bytes: bytes).messages
  messages[1][FITRecord.power] = 90
  let values = try Records(FITFile(messages: messages).bytes).values[0]
  #expect([values.speed, values.heartRate, values.power] == [5, 140, 90])
}

@Test func storesWhatDoesNotFitAsUnknown() {
  var message = FITMessage(.record)
  for value in [-1, 65_535, 70_000, 1e300, .nan] as [Double] {
    message[FITRecord.power] = value
    #expect(message[FITRecord.power] == nil)
  }
  message[FITCourse.name] = String(repeating: "é", count: 200)
  #expect(message[FITCourse.name] == String(repeating: "é", count: 127))
  message[FITHRV.intervals] = [0.8, .nan, 0.75]
  #expect(message[FITHRV.intervals] == [0.8, 0.75])
}

@Test func writesMoreLayoutsThanThereAreLocalTypes() throws {
  var random = SeededRandom(seed: 1)
  let messages = (0..<300).map { _ in
    FITMessage(.init(rawValue: UInt16(random.int(300...340)))) {
      $0[FITField<Int>(1, .sint32)] = random.int(-1000...1000)
    }
  }
  #expect(try FITFile(bytes: FITFile(messages: messages).bytes).messages == messages)
}

@Test func bothReadersAgreeOnDamagedFiles() throws {
  var random = SeededRandom(seed: 2)
  for _ in 0..<3000 {
    let bytes = random.damaging(example + example)
    guard let read = try? FITFile(bytes: bytes) else { continue }
    let powers = read.messages(.record).map { $0[FITRecord.power] }
    #expect(try Records(bytes).values.map(\.power) == powers)
    #expect(try FITFile(bytes: read.bytes).messages == read.messages)
  }
}
