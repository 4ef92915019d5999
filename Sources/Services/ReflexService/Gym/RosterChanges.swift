import Training
import WatthouseBasics
import WatthouseStore

/// A list of names, as a coach pastes it from a message or a spreadsheet.
package struct NewBoxers: JSONObject, Decodable {
  static let mostNames = 200

  let names: String
  let group: String?

  /// One from each line. A single line is split at its commas and semicolons.
  var parsedNames: [String] {
    let lines = names.split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(Self.isBlank) }
    let parts = lines.count == 1 ? lines[0].split { $0 == "," || $0 == ";" } : lines
    return parts.compactMap { part in
      var words = part.split(whereSeparator: Self.isBlank)
      if let first = words.first, Self.isListMark(first) { words.removeFirst() }
      var name = words.joined(separator: " ")[...]
      while name.last == "," || name.last == ";" { name.removeLast() }
      if name.count > 1, name.first == "\"", name.last == "\"" {
        name = name.dropFirst().dropLast()
      }
      return name.isEmpty ? nil : String(name)
    }
  }

  /// A name that an athlete has already is that athlete, who then joins the group.
  package func save(in records: Records) throws {
    let wanted = parsedNames
    guard (1...Self.mostNames).contains(wanted.count) else {
      throw Refusal.invalid("give 1 to \(Self.mostNames) names, one on each line")
    }
    var known = try records.athletes()
    for name in wanted {
      var newcomer = Athlete(name: name)
      newcomer.chosenAreas = [.boxing]
      let athlete =
        try known.first { $0.name.lowercased() == name.lowercased() }
        ?? records.save(newcomer)
      known.append(athlete)
      var boxer = try records.addBoxer(athleteId: athlete.id)
      if let group, !group.allSatisfy(\.isWhitespace) { boxer.group = group }
      try records.save(boxer)
    }
  }

  private static func isBlank(_ character: Character) -> Bool {
    character.isWhitespace || "\u{FEFF}\u{200B}\u{1A}\0".contains(character)
  }

  /// Like `-`, `•`, `3.` or `3)`.
  private static func isListMark(_ word: Substring) -> Bool {
    word.allSatisfy { "-–*•.)0123456789".contains($0) }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add(
      "names", "Up to \(mostNames), one on each line. Bullets and numbers are dropped", \.names)
    fields.add("group", "The group to put them in", \.group)
  }
}

/// Changes to a boxer. What is absent stays, and an empty text clears.
package struct BoxerChanges: JSONObject, Decodable {
  let stance: String?
  let group: String?
  let notes: String?

  package func save(athleteId: Int, in records: Records) throws {
    var boxer = try records.addBoxer(athleteId: athleteId)
    if let stance {
      boxer.stance = Boxer.Stance(rawValue: stance)
      guard boxer.stance != nil || stance.isEmpty else {
        throw Refusal.invalid("\"stance\" must be orthodox, southpaw or switch")
      }
    }
    boxer.group = group ?? boxer.group
    boxer.notes = notes ?? boxer.notes
    try records.save(boxer)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("stance", "`orthodox`, `southpaw`, `switch` or empty", \.stance)
    fields.add("group", "Up to 100 characters, or empty", \.group)
    fields.add("notes", "Up to 20,000 characters, or empty", \.notes)
  }
}

/// Today's weights of some boxers.
package struct WeighIn: JSONObject, Decodable {
  struct Weight: JSONObject, Decodable {
    let athleteId: Int
    let massKg: Double

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("athlete_id", "The athlete", \.athleteId)
      fields.add("mass_kg", "Their weight", \.massKg)
    }
  }

  let weights: [Weight]

  package func save(in records: Records) throws {
    for weight in weights {
      let athlete = try records.athlete(id: weight.athleteId)
      do { try Athlete.Measurement.Kind.mass.check(weight.massKg) } catch {
        throw Refusal.invalid("\(athlete.name)'s \(error)")
      }
      try records.record(Athlete.Measurement(.mass, weight.massKg), athleteId: athlete.id)
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("weights", "All are saved, or none", \.weights)
  }
}
