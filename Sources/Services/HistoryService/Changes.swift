import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

/// The keys of a request that edits something. An absent key changes nothing, and `null` clears.
package struct Changes: Sendable {
  private let values: [String: JSON]

  package init(_ values: [String: JSON]) { self.values = values }

  /// It refuses other keys, so that a misspelt one is not taken for done.
  func check(keys allowed: [String]) throws(StoreError) {
    if let unknown = values.keys.filter({ !allowed.contains($0) }).min() {
      throw .invalid(
        "\"\(unknown)\" cannot be set: the keys are \(allowed.joined(separator: ", "))")
    }
  }

  func has(_ key: String) -> Bool { values[key] != nil }

  func text(_ key: String) throws(StoreError) -> String? { try value(key, "text", \.string) }
  func number(_ key: String) throws(StoreError) -> Double? { try value(key, "a number", \.double) }
  func integer(_ key: String) throws(StoreError) -> Int? { try value(key, "a whole number", \.int) }

  func day(_ key: String) throws -> CalendarDay? {
    try text(key).map { try CalendarDay(parsing: $0, as: key) }
  }

  func choice<Choice: CaseIterable & RawRepresentable<String>>(_ key: String) throws(StoreError)
    -> Choice?
  {
    let names = Choice.allCases.map(\.rawValue).joined(separator: " or ")
    return try value(key, names) { $0.string.flatMap(Choice.init) }
  }

  private func value<Value>(_ key: String, _ kind: String, _ read: (JSON) -> Value?)
    throws(StoreError) -> Value?
  {
    guard let json = values[key], json != .null else { return nil }
    guard let value = read(json) else { throw .invalid("\"\(key)\" must be \(kind)") }
    return value
  }
}

extension Request {
  func changes() throws -> Changes { Changes(try decode([String: JSON].self)) }
}
