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

@Test func refusesDeepNesting() {
  let text = String(repeating: "[", count: 400) + String(repeating: "]", count: 400)
  #expect(throws: JSONError.self) { try JSON(parsing: text.utf8) }
}

@Test(arguments: [(1.25, 1, "1.3"), (-0.04, 1, "0.0"), (-2.0, 2, "-2.00"), (199.6, 0, "200")])
func printsFixedPlaces(number: Double, places: Int, text: String) {
  #expect(number.text(places: places) == text)
}
