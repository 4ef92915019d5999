import WatthouseSQLite

extension Database {
  /// Every activity of an athlete, deleted and unfinished ones too.
  package func activityIds(athleteId: Int) throws -> [String] {
    try rows("SELECT id FROM activity WHERE athlete_id = \(athleteId)") { try $0[0] }
  }
}
