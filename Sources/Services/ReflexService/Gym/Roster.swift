import Training
import WatthouseBasics
import WatthouseStore

/// The gym's boxers and their groups.
package struct Roster: JSONObject {
  struct Entry: JSONObject {
    static let schemaName = "Boxer"

    let boxer: Boxer

    /// Oldest first.
    private var weights: [Athlete.Measurement] {
      boxer.athlete.measurements.filter { $0.kind == .mass && $0.day <= .today }
    }

    private var former: Athlete.Measurement? { weights.last { $0.day < .today } }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("athlete_id", "The athlete", \.boxer.athlete.id)
      fields.add("name", "Their name", \.boxer.athlete.name)
      fields.add("stance", "How they stand", \.boxer.stance)
      fields.add("group", "Their group's name", \.boxer.group)
      fields.add("notes", "The coach's", \.boxer.notes)
      fields.add("today_mass_kg", "Their weight, if it was taken today") {
        $0.weights.last { $0.day == .today }?.value
      }
      fields.add("former_mass_kg", "Their last weight before today") { $0.former?.value }
      fields.add("former_mass_day", "When that was taken") { $0.former?.day.description }
    }
  }

  struct Group: JSONObject {
    let name: String?
    let athleteIds: [Int]
    let latest: StoredClass?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "Absent for everyone", \.name)
      fields.add("athlete_ids", "Its boxers, by name", \.athleteIds)
      fields.add("latest_class", "What it last did") { $0.latest?.setup }
      fields.add("latest_start", "When, in UTC") {
        $0.latest.map { CalendarDay.timestamp(unixTime: $0.startedAt) }
      }
    }
  }

  private let boxers: [Boxer]
  private let groups: [Group]

  package init(in records: Records) throws {
    let boxers = try records.boxers()
    let names: [String?] = Set(boxers.compactMap(\.group)).sorted() + [nil]
    groups = try names.map { name in
      Group(
        name: name, athleteIds: boxers.filter { name == nil || $0.group == name }.map(\.athlete.id),
        latest: try StoredClass.latest(ofGroup: name, in: records))
    }
    self.boxers = boxers
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("boxers", "By name") { $0.boxers.map(Entry.init) }
    fields.add("groups", "By name, and then everyone", \.groups)
  }
}
