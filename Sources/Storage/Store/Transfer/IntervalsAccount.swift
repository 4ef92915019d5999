import WatthouseSQLite

/// An athlete's connection to intervals.icu.
///
/// The key is in a private file of its own and not in the database, since a page can download a backup.
package struct IntervalsAccount: Codable, Equatable, Sendable {
  fileprivate static let settingKey = "intervals"

  /// The name that intervals.icu has for the key's owner.
  package var name: String?
  /// Rides that finish from this Unix time on are uploaded.
  package var since: Int
  /// Names the key's file. After a restore, an athlete's id may be someone else's, but this is not.
  private var keyNumber = UInt32.random(in: 0...UInt32.max)

  package init(name: String?, since: Int) {
    self.name = name
    self.since = since
  }

  package func keyPath(in store: Store) -> String { "\(store.path)/intervals-\(keyNumber).key" }
}

extension Database {
  package func intervalsAccount(athleteId: Int) throws -> IntervalsAccount? {
    try setting(IntervalsAccount.settingKey, athleteId: athleteId)
  }

  package func save(_ account: IntervalsAccount, athleteId: Int) throws {
    try setSetting(IntervalsAccount.settingKey, to: account, athleteId: athleteId)
  }

  package func removeIntervalsAccount(athleteId: Int) throws {
    try removeSetting(IntervalsAccount.settingKey, athleteId: athleteId)
  }

  /// The path of the file with an athlete's key.
  package func intervalsKeyFile(athleteId: Int, in store: Store) throws -> String? {
    try intervalsAccount(athleteId: athleteId)?.keyPath(in: store)
  }
}
