import WatthouseBasics

/// Gives devices names that tell nothing of their addresses.
struct DeviceAliases: Hashable, Codable, Sendable {
  /// A device's place in this list is its alias.
  private(set) var ids: [String]

  /// The aliases sort as the ids do, since a ride chooses among equal sources in that order.
  init(_ ids: [String]) { self.ids = ids.sorted() }

  mutating func alias(of id: String) -> String {
    if !ids.contains(id) { ids.append(id) }
    return "device-\((ids.firstIndex(of: id) ?? 0) + 1)"
  }

  /// Replaces the ids in a note: the value of each `device`, and the values in each `sources`.
  mutating func disguise(_ note: JSON, under key: String = "") -> JSON {
    switch note {
    case .string(let id) where key == "device" || key == "sources": .string(alias(of: id))
    case .object(let members):
      JSON(members.map { ($0.key, disguise($0.value, under: key == "sources" ? key : $0.key)) })
    default: note
    }
  }
}
