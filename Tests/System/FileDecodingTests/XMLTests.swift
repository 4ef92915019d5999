import Testing
import WatthouseFileDecoding
import WatthouseTestSupport

private func tree(_ text: String) throws(FileError) -> XMLTree {
  try XMLTree(fileBytes: Array(text.utf8))
}

private let mended: [(String, String)] = [
  ("  \n<?xml version=\"1.0\" encoding=\"utf-16\"?><a><name>x</name></a>", "x"),
  ("<a><name> Up & Over &amp; &#233; &nbsp; &#0; </name></a>", "Up & Over & é &nbsp; &#0;"),
  ("<a><name>HR < 140 > 120</name></a>", "HR < 140 > 120"),
  ("<a><name><![CDATA[a & <b>]]></name></a>", "a & <b>"),
  ("<A><ns3:Name>x</NS3:name></a>", "x"),
  ("<a><!-- a -- <b> & --><name>x\u{1}y</name></a>\0\0", "xy"),
  ("<!DOCTYPE a SYSTEM \"a.dtd\"><a><name>x</name></a>", "x"),
]

@Test(arguments: mended)
func mendsTheUsualFaults(xml: String, name: String) throws {
  #expect(try tree(xml)["name"]?.text == name)
}

@Test func readsAttributesInAnyCase() throws {
  let root = try tree("<a Message='It\"s < 5 & Up' x:Power=\"2\" POWER=\"1\"/>")
  #expect(root.attributes == ["message": "It\"s < 5 & Up", "power": "1"])
}

private let refused: [(String, String)] = [
  ("<a>\n<b>\n</a>", "line 3: <b> is not closed"),
  ("<!--\n-->\n<a><b>text", "line 3: the file is cut short, inside <b>"),
  ("<!DOCTYPE a [<!ENTITY b \"c\">]><a>&b;</a>", "defines its own XML entities"),
  (String(repeating: "<a>", count: 65), "nested more than 64 deep"),
  ("<a b=\"" + String(repeating: "x", count: 1_100_000), "a tag is over 1 MB"),
  ("", "line 1: the XML is broken"),
]

@Test(arguments: refused.indices)
func namesWhatIsBroken(index: Int) {
  let error = errorThrown(FileError.self) { try tree(refused[index].0) }
  #expect(error?.description.contains(refused[index].1) == true)
}

private final class Log: XMLHandler {
  var entries: [String] = []
  func start(_ tag: XMLTag) { entries.append("\(tag.parent)/\(tag.name) \(tag.number("n") ?? 0)") }
  func end(_ name: String, text: String, parent: String) { entries.append(text) }
}

@Test func readsTheSameInPiecesOfAnyLength() throws {
  let item = "<B n='1,5'>é &#xe9; & <![CDATA[]]]]><!-- - --></b>"
  let bytes = Array("<a>\(String(repeating: item, count: 30))</a>".utf8)
  let items: [String] = (0..<30).flatMap { _ in ["a/b 1.5", "é é & ]]"] }
  let expected = ["/a 0.0"] + items + [""]
  for length in [1, 2, 5, 17, 1000] {
    let log = Log()
    let reader = XMLReader(log)
    for start in stride(from: 0, to: bytes.count, by: length) {
      try reader.feed(Array(bytes[start...].prefix(length)))
    }
    try reader.finish()
    #expect(log.entries == expected)
  }
}

@Test func writesAnyTextSoThatItReadsBack() throws {
  var random = SeededRandom(seed: 1)
  let letters = Array("<>&\"' \n\té]!-a🚴")
  for _ in 0..<200 {
    let middle = String((0..<12).map { _ in letters[random.int(0...letters.count - 1)] })
    let text = "a\(middle)z"
    var xml = XMLWriter()
    xml.element("a", ["b": text, "c": nil]) { $0.leaf("d", text: text) }
    let root = try XMLTree(fileBytes: xml.bytes)
    #expect(root.attributes == ["b": text] && root["d"]?.text == text)
  }
}

private let declared: [(String, [UInt8], String)] = [
  ("windows-1251", [0xC4, 0xE0], "Да"), ("windows-1251", Array("Да".utf8), "Да"),
  ("ISO-8859-2", [0xA3], "Ł"), ("ISO-8859-1", [0x80], "€"), ("UTF-8", [0xE9], "é"),
  ("windows-1255", [0xF9], "ש"), ("windows-1259", [0xE9], "é"),
]

@Test(arguments: declared)
func readsWhatIsNotUTF8InTheDeclaredEncoding(name: String, bytes: [UInt8], text: String) throws {
  let start = Array(" <?xml version='1.0' encoding='\(name)'?><a>".utf8)
  #expect(try XMLTree(fileBytes: start + bytes + "</a>".utf8).text == text)
}
