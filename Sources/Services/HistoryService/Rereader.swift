import Training
import WatthouseBasics
import WatthouseFileReaders
import WatthouseStore

/// Brings activities that an older version stored up to date, newest first. Those that were imported
/// are read again from their original files.
package struct Rereader: Sendable {
  private let store: Store
  private let wakes = Broadcaster<Void>(limit: 1)

  init(store: Store) { self.store = store }

  /// Works whenever there is work and nobody rides, until it is cancelled.
  package func run() async {
    for await _ in wakes.subscribe(first: [()]) {
      // After a fault of the disk, the next page that is opened starts it again.
      while (try? await catchUp()) == false {
        guard (try? await Task.sleep(for: .seconds(10))) != nil else { return }
      }
    }
  }

  /// Works until all is done, and then returns true, or until someone rides.
  @discardableResult
  package func catchUp() async throws -> Bool {
    while let id = try await store.read({ try $0.nextToReread() }) {
      try Task.checkCancellation()
      await store.recoverRides()
      guard try await !store.read({ try $0.isAnyoneRiding() }) else { return false }
      try await store.reread(id, read: Self.activities)
    }
    return true
  }

  func wake() { wakes.send(()) }

  @Sendable private static func activities(in original: OriginalFile) -> [Activity] {
    let file = try? TrainingFile(bytes: original.bytes, name: original.name, isRecorded: true)
    guard case .activities(let activities) = file?.content else { return [] }
    return activities
  }
}
