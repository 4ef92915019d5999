import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// What the gym calls each target of its board, and which side it is on.
package struct TargetNames: JSONObject, Codable {
  enum Side: String, JSONChoice, Codable { case left, right }

  struct Target: JSONObject, Codable {
    let name: String
    var side: Side?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "Up to 30 characters", \.name)
      fields.add("side", "As the boxer sees it. Absent for one in the middle", \.side)
    }
  }

  private static let key = "reflex_targets"
  private static let colours = ["Red", "Green", "Blue", "Yellow", "White", "Orange"]

  private var targets: [Target]

  package init(in records: Records) throws {
    targets = try records.setting(Self.key) ?? Self.colours.map { Target(name: $0) }
  }

  /// Whether the gym has ever named them.
  package static func areChosen(in records: Records) throws -> Bool {
    try records.setting(key, as: [Target].self) != nil
  }

  var count: Int { targets.count }

  /// One that has no name goes by its colour.
  subscript(target: Int) -> Target {
    targets.dropFirst(target).first ?? Target(name: Self.colour(of: target))
  }

  package func save(in records: Records) throws -> TargetNames {
    guard Drill.targetCounts.contains(count) else {
      throw Refusal.invalid("a board has 1 to \(Drill.targetCounts.upperBound) targets")
    }
    let tidied = try targets.enumerated().map { number, target in
      let name = try target.name.trimmed(as: "a target's name", limit: 30)
      return Target(name: name ?? Self.colour(of: number), side: target.side)
    }
    try records.setSetting(Self.key, to: tidied)
    return try TargetNames(in: records)
  }

  private static func colour(of target: Int) -> String {
    let (lap, index) = target.quotientAndRemainder(dividingBy: colours.count)
    return colours[index] + (lap == 0 ? "" : " \(lap + 1)")
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("targets", "In the board's order. The on-screen board has this many", \.targets)
  }
}
