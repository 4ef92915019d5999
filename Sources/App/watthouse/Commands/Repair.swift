import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var repair: Command {
    Command(
      "repair", summary: "Check the database, and rebuild it if it is damaged",
      details: """
        Every row that can still be read is kept, and so is the damaged file. Stop the service \
        first. A sound database is left as it is.
        """
    ) { invocation in
      let store = try Store(folder: invocation.dataFolder)
      do {
        try await store.checkIntegrity()
        invocation.emit(["was_damaged": false], or: "The database is sound.")
      } catch StoreError.damaged {
        let kept = try await store.repair()
        let count = try await store.read { try $0.records().count }
        invocation.emit(
          ["was_damaged": true, "activity_count": count, "damaged_file": kept],
          or: "The database is rebuilt. Activities in it: \(count). The damaged file is \(kept).")
      }
    }
  }
}

extension Invocation {
  /// The store, for a command that lists what is in it. A damaged one must not pass for empty.
  func openSoundStore() throws -> Store {
    let store = try Store(folder: dataFolder)
    if let fault = store.fault {
      if case .damaged = fault { throw fault }
      Console.note("watthouse: \(fault)")
    }
    return store
  }
}
