import WatthouseBasics

/// Says, to every process, that some things are in use. While it lasts they cannot be deleted, and
/// no backup can be restored. It ends with ``release()``, with this object or with its process.
package final class Hold: Sendable {
  package enum Subject: Hashable, Sendable {
    case athlete(Int)
    case route(Int)
    case city(Int)
    case activity(String)
    /// A ride that resumed by itself and waits for its rider. It lets go if another holds its rider.
    case standby(String)
    /// An athlete who is riding on real devices.
    case rider(Int)
    /// A real trainer or erg, by its id.
    case machine(String)
    case imports

    /// The same in every process and version.
    var key: String {
      switch self {
      case .athlete(let id): "athlete \(id)"
      case .route(let id): "route \(id)"
      case .city(let id): "city \(id)"
      case .activity(let id): "activity \(id)"
      case .standby(let id): "standby \(id)"
      case .rider(let id): "rider \(id)"
      case .machine(let id): "machine \(id)"
      case .imports: "imports"
      }
    }
  }

  package let subjects: Set<Subject>
  private let locks: Locked<[Subject: FolderLock]>

  fileprivate init(_ subjects: Set<Subject>, in folder: DataFolder) {
    var locks: [Subject: FolderLock] = [:]
    for subject in subjects { locks[subject] = FolderLock(.hold(subject), in: folder) }
    self.subjects = subjects
    self.locks = Locked(locks)
  }

  /// Whether another hold has this subject too.
  package func shares(_ subject: Subject) -> Bool {
    locks.withLock { $0[subject] }?.isTakenByAnother(.unheld(subject)) ?? false
  }

  package func release() { locks.withLock { $0 = [:] } }
}

extension Store {
  /// It never fails: where the lock file cannot be written, nothing is protected, and work goes on.
  package func hold(_ subjects: Set<Hold.Subject>) -> Hold { Hold(subjects, in: folder) }

  /// Keeps a restore away from an import, which would otherwise be left half done.
  package func holdForImport(athleteId: Int? = nil) throws -> Hold {
    let hold = hold(athleteId.map { [.imports, .athlete($0)] } ?? [.imports])
    guard !FolderLock.isTaken(.hold(.imports), in: folder) else {
      throw StoreError.conflict("a backup is being restored: import again when that is done")
    }
    return hold
  }

  package func isHeld(_ subject: Hold.Subject) -> Bool {
    FolderLock.isTaken(.unheld(subject), in: folder)
  }

  /// Runs `work` while nothing holds the subject, or throws a conflict that says `refusal`.
  package func unlessHeld<Value>(
    _ subject: Hold.Subject, refusal: String, _ work: () async throws -> Value
  ) async throws -> Value {
    await askToRelease(subject)
    let lock = FolderLock(.unheld(subject), in: folder)
    defer { withExtendedLifetime(lock) {} }
    guard lock != nil || !isHeld(subject) else { throw StoreError.conflict(refusal) }
    return try await work()
  }

  /// Lets those in this process who can do without a subject, or with `nil` without any, let go.
  package func askToRelease(_ subject: Hold.Subject?) async {
    await releaseHandler.withLock { $0 }?(subject)
  }

  /// Sets who answers ``askToRelease(_:)``.
  package func onRequestToRelease(_ handler: @escaping @Sendable (Hold.Subject?) async -> Void) {
    releaseHandler.withLock { $0 = handler }
  }
}
