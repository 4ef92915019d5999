import Testing

@testable import WatthouseFileDecoding

private let name = "Col du Début – 5 € 🚴"

private func utf16(_ text: String, isBigEndian: Bool) -> [UInt8] {
  text.utf16.flatMap { unit -> [UInt8] in
    let bytes = [UInt8(unit & 0xFF), UInt8(unit >> 8)]
    return isBigEndian ? bytes.reversed() : bytes
  }
}

private let encodings: [([UInt8], String)] = [
  (Array(name.utf8), name),
  (Array("\u{FEFF}\(name)".utf8), name),
  (utf16("\u{FEFF}\(name)", isBigEndian: false), name),
  (utf16("\u{FEFF}\(name)", isBigEndian: true), name),
  (utf16(name, isBigEndian: false), name),
  ([0x44, 0xE9, 0x62, 0x20, 0x96, 0x80, 0x9F], "Déb –€Ÿ"),
  (utf16(name, isBigEndian: true), name),
  (utf16("\u{FEFF}🚴", isBigEndian: false), "🚴"),
  (utf16("ab", isBigEndian: false) + [0x00, 0xD8, 0x63, 0x00, 0x64], "ab\u{FFFD}c"),
  (Array("é ".utf8) + [0xE9, 0x81, 0x21, 0xC3], "é é !Ã"),
  (Array("ab\0\0".utf8), "ab\0\0"),
  ([], ""),
]

@Test(arguments: encodings)
func readsTextInAnyUsualEncoding(bytes: [UInt8], expected: String) {
  #expect(String(fileBytes: bytes) == expected)
}

@Test(arguments: [1, 2, 3, 7])
func keepsCharactersThatSpanPieces(length: Int) {
  let text = String(repeating: name, count: 20)
  for bytes in [Array(text.utf8), utf16(text, isBigEndian: false)] {
    var output: [UInt8] = []
    let decoder = TextDecoder(start: bytes)
    for start in stride(from: 0, to: bytes.count, by: length) {
      output += decoder.decode(bytes[start...].prefix(length), isLast: false)
    }
    output += decoder.decode([], isLast: true)
    #expect(output == Array(text.utf8))
  }
}

@Test func splitsLinesAtEveryEnding() {
  #expect("a\r\nb\rc\n\nd".lines == ["a", "b", "c", "", "d"])
}

private let numbers: [(String, Double?)] = [
  ("0.75", 0.75), ("0,75", 0.75), (" -12.5\n", -12.5), ("+3", 3), (".5", 0.5), ("1e3", 1000),
  ("−4", -4), ("46.123456789012345678", 46.123456789012345678), ("1,234.5", nil), ("1,2,3", nil),
  ("nan", nil), ("inf", nil), ("1e999", nil), ("0x10", nil), ("", nil), ("-", nil), ("5 W", nil),
]

@Test(arguments: numbers)
func readsNumbersAsPeopleWriteThem(text: String, expected: Double?) {
  #expect(Double(lenient: text) == expected)
}

private let noon = 1_704_110_400.0
private let times: [(String, Double?)] = [
  ("2024-01-01T12:00:00Z", noon), ("2024-01-01T12:00:00", noon), ("2024-01-01 12:00", noon),
  ("2024-01-01T13:30:00+01:30", noon), ("2024-01-01T07:00:00-0500", noon),
  ("2024-01-01T12:00:00.500Z", noon + 0.5), ("2024-02-29T00:00:00Z", 1_709_164_800),
  ("2023-02-29T00:00:00Z", nil), ("01/02/2024 12:00", nil), ("2024-01-01T12:00:00 PM", nil),
  ("2024-01-01", nil), ("2024/1/1 12:00:00 UTC", noon), ("2024-01-01t13:00:00,25 +01", noon + 0.25),
  ("2024-01-01T12:00:00z", noon), ("2023-12-31T24:00:00Z", noon - 43_200), ("01-02-24 12:00", nil),
  ("2024-13-01T12:00:00Z", nil), ("2024-01-00T12:00:00Z", nil), ("2024-01-01T25:00:00Z", nil),
  ("2024-01-01T12:61:00Z", nil), ("2024-01-01T12:00:00Z later", nil),
]

@Test(arguments: times)
func readsTimes(text: String, expected: Double?) { #expect(ISO8601.unixTime(text) == expected) }

@Test func writesTimes() {
  #expect(ISO8601.text(unixTime: 1_709_168_461) == "2024-02-29T01:01:01Z")
}

@Test func keepsTextAsTextInCSV() {
  let names = ["=1+1", " @SUM(A1)", "a,\"b\"\nc", "<script>"]
  var table = CSV(columns: ["name", "n"])
  for name in names { table.append([.text(name), .number(-1.5)]) }
  let expected = [
    "name,n", "'=1+1,-1.5", "' @SUM(A1),-1.5", "\"a,\"\"b\"\"\nc\",-1.5", "<script>,-1.5", "",
  ]
  #expect(String(fileBytes: table.bytes) == expected.joined(separator: "\r\n"))

  var read: [String] = []
  CSV.forEachRow(in: table.bytes) { read.append($0[0]) }
  #expect([read[1], read[3], read[4]] == [names[0], names[2], names[3]])
}

@Test(arguments: [
  ("a/Ride.FIT.gz", "Ride", "fit"), ("C:\\x\\a.b.zwo", "a.b", "zwo"), ("notes", "notes", ""),
])
func splitsFileNames(path: String, stem: String, ending: String) {
  #expect((FileName(path).stem, FileName(path).extension) == (stem, ending))
}

@Test(arguments: [
  (#""29\" wheels, new""#, #"29" wheels, new"#), (#""said \"go\"""#, #"said "go""#),
  (#"29" wheels"#, #"29" wheels"#), (#""C:\rides\""#, #"C:\rides\"#),
])
func aStrayQuoteLosesNoRow(cell: String, text: String) {
  var rows: [[String]] = []
  CSV.forEachRow(in: Array("1,\(cell),x\n2,\"b\",y".utf8)) { rows.append($0) }
  #expect(rows == [["1", text, "x"], ["2", "b", "y"]])
}
