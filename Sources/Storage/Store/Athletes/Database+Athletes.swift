import Training
import WatthouseSQLite

extension Database {
  /// Everyone, in the order that they were added. The first is the default athlete.
  package func athletes() throws -> [Athlete] { try athletes(where: "1", on: nil) }

  /// The athlete with this id, or with `nil`, the default athlete.
  ///
  /// - Parameter days: Leaves out the weights and resting rates that have no bearing on these days.
  ///   Years of daily ones would slow every page.
  package func athlete(id: Int?, on days: ClosedRange<CalendarDay>? = nil) throws -> Athlete {
    let found = try athletes(where: "id = \(try athleteId(id))", on: days)
    return found[0]
  }

  /// This id if an athlete has it, or with `nil`, the default athlete's.
  package func athleteId(_ id: Int?) throws -> Int {
    let query: SQL =
      "SELECT id FROM athlete WHERE id = ifnull(\(id), (SELECT min(id) FROM athlete))"
    guard let found: Int = try value(query) else {
      throw StoreError.notFound("there is no athlete \(id ?? 1): choose another")
    }
    return found
  }

  /// The athlete of this name in any letter case, or with `nil`, the default athlete.
  package func athlete(named name: String?) throws -> Athlete {
    guard let name else { return try athlete(id: nil) }
    guard let id = try athleteId(named: name) else {
      throw StoreError.notFound(
        "there is no athlete named \"\(name)\": \"watthouse athletes\" lists and adds them")
    }
    return try athlete(id: id)
  }

  /// Adds a new athlete or updates one, apart from the measurements, and returns what is stored.
  @discardableResult
  package func save(_ athlete: Athlete) throws -> Athlete {
    guard let name = try athlete.name.trimmed(as: "the name", limit: 100) else {
      throw StoreError.invalid("an athlete needs a name")
    }
    if let other = try athleteId(named: name), other != athlete.id {
      throw StoreError.conflict(
        "there is already an athlete named \"\(name)\": choose another name")
    }
    guard (0.5...2.8).contains(athlete.heightMetres ?? 1) else {
      throw StoreError.invalid("height must be from 0.5 to 2.8 m")
    }
    if let day = athlete.birthDay, day > .today {
      throw StoreError.invalid("the birth date is in the future")
    }
    if let areas = athlete.chosenAreas, areas.isEmpty || Set(areas).count < areas.count {
      throw StoreError.invalid("an athlete needs at least one area, and each only once")
    }
    let areas = athlete.chosenAreas?.map(\.rawValue).joined(separator: ",")
    var id = athlete.id
    if id == 0 {
      try run("INSERT INTO athlete (name) VALUES (\(name))")
      id = lastInsertedID
    }
    try run(
      """
      UPDATE athlete SET name = \(name), birth_day = \(athlete.birthDay), sex = \(athlete.sex),
        height_m = \(athlete.heightMetres), units = \(athlete.units), areas = \(areas)
      WHERE id = \(id)
      """)
    return try self.athlete(id: id)
  }

  /// Removes an athlete with their activities and settings, for good.
  package func removeAthlete(id: Int) throws {
    let name = try athlete(id: id).name
    guard try value("SELECT count(*) FROM athlete") != 1 else {
      throw StoreError.conflict("\(name) is the only athlete: add another first")
    }
    let riding: SQL = "SELECT count(*) FROM activity WHERE state = 'riding' AND athlete_id = \(id)"
    guard try value(riding) == 0 else {
      throw StoreError.conflict("\(name) is riding: end the ride first")
    }
    try run("DELETE FROM setting WHERE athlete_id = \(id)")
    try run("DELETE FROM athlete WHERE id = \(id)")
  }

  /// Adds a dated value, in place of any of the same kind, sport and day.
  package func record(_ entry: Athlete.Measurement, athleteId: Int) throws {
    try entry.kind.check(entry.value)
    try run(
      """
      REPLACE INTO measurement VALUES (\(try self.athleteId(athleteId)), \(entry.day),
        \(entry.kind), \(entry.sport?.rawValue ?? ""), \(entry.value))
      """)
  }

  package func remove(_ entry: Athlete.Measurement, athleteId: Int) throws {
    try run(
      """
      DELETE FROM measurement WHERE athlete_id = \(athleteId) AND day = \(entry.day)
        AND kind = \(entry.kind) AND sport = \(entry.sport?.rawValue ?? "")
      """)
  }

  /// SQLite folds the case of ASCII letters only, so names are compared here.
  private func athleteId(named name: String) throws -> Int? {
    let names = try rows("SELECT id, name FROM athlete") { (try $0[0] as Int, try $0[1] as String) }
    return names.first { $0.1.lowercased() == name.lowercased() }?.0
  }

  private func athletes(where condition: SQL, on days: ClosedRange<CalendarDay>?) throws
    -> [Athlete]
  {
    try rows(
      """
      SELECT id, name, birth_day, sex, height_m, units, areas FROM athlete WHERE \(condition)
      ORDER BY id
      """
    ) { row in
      var athlete = Athlete(name: try row[1])
      athlete.id = try row[0]
      athlete.birthDay = try row[2]
      athlete.sex = try row[3]
      athlete.heightMetres = try row[4]
      athlete.units = try row[5]
      let names = (try row[6] as String?)?.split(separator: ",") ?? []
      let areas = names.compactMap { Athlete.Area(rawValue: String($0)) }
      athlete.chosenAreas = areas.isEmpty ? nil : areas
      athlete.measurements = try measurements(ofAthlete: athlete.id, on: days)
      return athlete
    }
  }

  private func measurements(ofAthlete id: Int, on days: ClosedRange<CalendarDay>?) throws
    -> [Athlete.Measurement]
  {
    func read(_ condition: SQL) throws -> [Athlete.Measurement] {
      try rows("SELECT kind, value, sport, day FROM measurement WHERE \(condition) ORDER BY day") {
        try Athlete.Measurement($0[0], $0[1], sport: $0[2], day: $0[3])
      }
    }
    guard let days else { return try read("athlete_id = \(id)") }
    let kinds = Athlete.Measurement.Kind.allCases
    var all = try read("athlete_id = \(id) AND kind IN (\(list: kinds.filter(\.isForOneSport)))")
    for kind in kinds where !kind.isForOneSport {
      let own: SQL = "athlete_id = \(id) AND kind = \(kind) AND sport = ''"
      let (first, last) = (days.lowerBound, days.upperBound)
      all += try read(
        """
        \(own)
        AND day >= ifnull((SELECT max(day) FROM measurement WHERE \(own) AND day <= \(first)), \(first))
        AND day <= max(\(last), (SELECT min(day) FROM measurement WHERE \(own)))
        """)
    }
    return all.sorted { $0.day < $1.day }
  }
}
