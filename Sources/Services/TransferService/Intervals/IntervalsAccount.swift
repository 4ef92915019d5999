import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls

/// An athlete's connection to intervals.icu.
///
/// The key is in a private file of its own and not in the database, since a page can download a backup.
struct IntervalsAccount: Codable, Equatable, Sendable {
  private static let settingKey = "intervals"

  /// The name that intervals.icu has for the key's owner.
  var name: String?
  /// Rides that finish from this Unix time on are uploaded.
  var since: Int
  /// Names the key's file. After a restore, an athlete's id may be someone else's, but this is not.
  var keyNumber = UInt32.random(in: 0...UInt32.max)

  static func of(athleteId: Int, in store: Store) async throws -> IntervalsAccount? {
    try await store.read { try of(athleteId: athleteId, in: $0) }
  }

  static func of(athleteId: Int, in database: Database) throws -> IntervalsAccount? {
    try database.setting(settingKey, athleteId: athleteId)
  }

  /// A new key for an account that was there keeps its queue.
  static func connect(athleteId: Int, name: String?, key: String, in store: Store) async throws {
    let old = try await of(athleteId: athleteId, in: store)
    let account = IntervalsAccount(name: name, since: old?.since ?? Int(LocalTime.unixNow))
    try await offload {
      try Files.write(Array(key.utf8), to: account.keyPath(in: store), mode: 0o600)
    }
    try await store.write { try $0.setSetting(settingKey, to: account, athleteId: athleteId) }
    old?.forgetKey(in: store)
  }

  static func disconnect(athleteId: Int, in store: Store) async throws {
    try await of(athleteId: athleteId, in: store)?.forgetKey(in: store)
    try await store.write { try $0.removeSetting(settingKey, athleteId: athleteId) }
  }

  /// It is `nil` once the service has refused it, and on a machine that only has the backup.
  func key(in store: Store) -> String? {
    (try? Files.read(keyPath(in: store), limit: 1000)).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Makes a call with the key. A key that is refused is forgotten, so that it is never tried again.
  func withKey<Value>(in store: Store, _ call: (String) async throws -> Value) async throws -> Value
  {
    guard let key = key(in: store) else { throw IntervalsError.keyRefused }
    do { return try await call(key) } catch IntervalsError.keyRefused {
      forgetKey(in: store)
      throw IntervalsError.keyRefused
    }
  }

  private func forgetKey(in store: Store) { Files.remove(keyPath(in: store)) }
  func keyPath(in store: Store) -> String { "\(store.path)/intervals-\(keyNumber).key" }
}
