/// Many short texts in one buffer. Index 0 is the empty text.
package struct TextTable: Sendable {
  private var bytes: [UInt8] = []
  private var ends: [Int] = [0]

  package init() {}

  var count: Int { ends.count }

  package mutating func add(_ text: String) -> Int32 {
    guard !text.isEmpty else { return 0 }
    bytes += text.utf8
    ends.append(bytes.count)
    return Int32(ends.count - 1)
  }

  subscript(index: Int32) -> String? {
    guard index > 0 else { return nil }
    return String(decoding: bytes[ends[Int(index) - 1]..<ends[Int(index)]], as: UTF8.self)
  }
}
