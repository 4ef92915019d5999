import Testing
import WatthouseBasics
import WatthouseTestSupport

@Test func leavesOutWhatIsUnknown() {
  let unknown: Double? = nil
  let json: JSON = [
    "b": 2, "a": unknown, "c": Double.nan, "d": [1.5, nil] as [Double?], "e": "x\"\\\n\u{1}é",
  ]
  #expect(json.text == #"{"b":2,"d":[1.5,null],"e":"x\"\\\n\u0001é"}"#)
}

@Test func readsWhatItWrites() throws {
  let json: JSON = [
    "a_b": [true, false], "count": 3, "inner": ["power_w": 0.25] as JSON, "text": "\t😀",
  ]
  #expect(try JSON(parsing: json.bytes) == json)
}

private struct Body: Decodable { var powerW: Double }

@Test(arguments: [
  ("{}", "\"power_w\" is missing"), (#"{"power_w":"a"}"#, "\"power_w\" has the wrong type"),
  ("{", "this is not valid JSON, or a number in it does not fit"),
])
func namesTheKeyAtFault(text: String, message: String) {
  let error = errorThrown(JSONError.self) { try JSON.decode(Body.self, from: text.utf8) }
  #expect(error?.description == message)
}

private let unreadableKeys: [[UInt8]] =
  [[0x19], [0x0A], [0xFF], [0xC3]]
  + [#"\q"#, #"\u12"#, #"\u000\"#, #"\ud800"#, #"\udc00"#].map { Array($0.utf8) }

@Test(arguments: unreadableKeys)
func refusesAKeyThatCannotBeRead(key: [UInt8]) {
  var text = Array(#"{"power_w":1,"a\\":"\"","b"#.utf8)
  text += key
  text += Array(#"" :2}"#.utf8)
  #expect(throws: JSONError.self) { try JSON.decode(Body.self, from: text) }
  #expect(throws: JSONError.self) { try JSON(parsing: text) }
}

@Test func readsKeysThatAreEscapedOrNotASCII() throws {
  let json = try JSON(parsing: #"{"\"é\u00e9\\":"a\":b"}"#.utf8)
  #expect(json == ["\"éé\\": "a\":b"])
}

@Test func refusesUTF16() {
  let text: [UInt8] = #"{"power_w":1}"#.utf8.flatMap { [$0, 0] }
  let error = errorThrown(JSONError.self) { try JSON.decode(Body.self, from: text) }
  #expect(error?.description == "this is not JSON in UTF-8")
}

@Test func damagedTextIsRefusedOrReadsBackTheSame() throws {
  var random = SeededRandom(seed: 1)
  let sound = Array(#"{"power_w":-1.5e+2,"é\u00e9\ud83d\ude00\n":[true,null,0,{"a":"\\"}]}"#.utf8)
  var readCount = 0
  for _ in 0..<2000 {
    let text = random.damaging(sound)
    _ = try? JSON.decode(Body.self, from: text)
    guard let json = try? JSON(parsing: text) else { continue }
    #expect(try JSON(parsing: json.bytes) == json)
    readCount += 1
  }
  #expect(readCount > 10)
}

@Test func refusesDeepNesting() {
  let text = String(repeating: "[", count: 400) + String(repeating: "]", count: 400)
  #expect(throws: JSONError.self) { try JSON(parsing: text.utf8) }
}

@Test(arguments: [(1.25, 1, "1.3"), (-0.04, 1, "0.0"), (-2.0, 2, "-2.00"), (199.6, 0, "200")])
func printsFixedPlaces(number: Double, places: Int, text: String) {
  #expect(number.text(places: places) == text)
}
