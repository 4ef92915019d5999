import WatthouseSQLite

/// What can be ridden on. Each is the name of its table.
package enum RoadKind: String, Sendable { case route, city }

extension Database {
  /// Returns whether there was such a route or city.
  package func rename(_ kind: RoadKind, id: Int, to name: String) throws -> Bool {
    try run("UPDATE \(identifier: kind.rawValue) SET name = \(name) WHERE id = \(id)") > 0
  }

  /// Deletes it with its records, and returns whether it was there.
  package func delete(_ kind: RoadKind, id: Int) throws -> Bool {
    if kind == .city { try run("DELETE FROM city_ride WHERE city_id = \(id)") }
    return try run("DELETE FROM \(identifier: kind.rawValue) WHERE id = \(id)") > 0
  }
}

extension SQL {
  /// Joins the activities that can hold a record.
  static let joinRecordHolders: SQL =
    "JOIN activity ON activity.id = activity_id AND deleted_at IS NULL AND origin IN ('real', 'imported')"

  static func joinRides(of athleteId: Int) -> SQL {
    "\(joinRecordHolders) AND athlete_id = \(athleteId)"
  }
}

extension [UInt8] {
  /// FNV-1a, to tell what has been added before.
  var fingerprint: Int {
    Int(
      truncatingIfNeeded: reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
        ($0 ^ UInt64($1)) &* 0x100_0000_01B3
      })
  }
}
