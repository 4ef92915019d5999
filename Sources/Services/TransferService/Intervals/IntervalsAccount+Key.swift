import WatthouseStore
import WatthouseSystemCalls

extension IntervalsAccount {
  /// It is `nil` once the service has refused it, and on a machine that only has the backup.
  func key(in store: Store) -> String? {
    (try? Files.read(keyPath(in: store), limit: 1000)).map { String(decoding: $0, as: UTF8.self) }
  }

  func saveKey(_ key: String, in store: Store) async throws {
    try await offload { try Files.write(Array(key.utf8), to: keyPath(in: store), mode: 0o600) }
  }

  func forgetKey(in store: Store) { Files.remove(keyPath(in: store)) }
}

extension Store {
  func intervalsAccount(athleteId: Int) async throws -> IntervalsAccount? {
    try await read { try $0.intervalsAccount(athleteId: athleteId) }
  }
}
