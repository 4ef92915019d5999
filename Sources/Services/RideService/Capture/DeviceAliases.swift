import WatthouseBasics

/// Gives devices names that tell nothing of their addresses. The aliases sort as the ids do, since a
/// ride chooses among equal sources in that order.
struct DeviceAliases: Hashable, Codable, Sendable {
  /// In the order in which they got their aliases.
  private(set) var ids: [String]

  init(_ ids: [String]) { self.ids = ids.sorted() }

  mutating func alias(of id: String) -> String {
    if !ids.contains(id) { ids.append(id) }
    var given: [(id: String, digits: [Int])] = []
    for next in ids {
      let place = given.firstIndex { $0.id > next } ?? given.count
      let digits = Self.digits(
        after: place > 0 ? given[place - 1].digits : [],
        before: place < given.count ? given[place].digits : nil)
      if next == id { return "device-" + digits.map(String.init).joined() }
      given.insert((next, digits), at: place)
    }
    preconditionFailure("the id is in the list")
  }

  /// The digits of a decimal fraction between two others: 2 after 1, and 11 between 1 and 2.
  private static func digits(after low: [Int], before high: [Int]?) -> [Int] {
    let (least, most) = (low.first ?? 0, high.map { $0.first ?? 0 } ?? 10)
    if least + 1 < most { return [least + 1] }
    let rest = least == most ? high.map { Array($0.dropFirst()) } : nil
    return [least] + digits(after: Array(low.dropFirst()), before: rest)
  }

  /// Replaces the ids in a note: the value of each `device`, and the values in each `sources`.
  mutating func anonymise(_ note: JSON, under key: String = "") -> JSON {
    switch note {
    case .string(let id) where key == "device" || key == "sources": .string(alias(of: id))
    case .object(let members):
      JSON(members.map { ($0.key, anonymise($0.value, under: key == "sources" ? key : $0.key)) })
    default: note
    }
  }
}
