import WatthouseSystemCalls

/// A claim that other processes can see, and that ends with this object or with its process.
///
/// Each claim is one byte of the lock file, so no file is made or left behind for a ride.
final class FolderLock: Sendable {
  enum Claim {
    /// Shared by every store that has the database open.
    case use
    /// The opposite: no store has it open.
    case soleUse
    case ride(id: String)
    /// Shared by all who hold the subject.
    case hold(Hold.Subject)
    /// The opposite: nobody holds it.
    case unheld(Hold.Subject)
    /// No ride is going on, none can reach the database, and nothing is held.
    case noRides

    fileprivate var request: RangeLock.Request {
      switch self {
      case .use: .init(start: 0, isShared: true)
      case .soleUse: .init(start: 0)
      case .ride(let id): .init(start: 1 + Int(id.stableHash >> 34))
      case .hold(let subject): .init(start: Self.byte(of: subject), isShared: true)
      case .unheld(let subject): .init(start: Self.byte(of: subject))
      case .noRides: .init(start: 1, count: nil)
      }
    }

    /// These come after the bytes of rides.
    private static func byte(of subject: Hold.Subject) -> Int {
      (1 << 30) + 1 + Int(subject.key.stableHash >> 35)
    }
  }

  private let lock: RangeLock
  private let path: String
  private let file: Files.Identity?

  /// It fails if another holds the claim, or if the lock file cannot be opened.
  init?(_ claim: Claim, in folder: DataFolder) {
    guard let lock = RangeLock(claim.request, path: folder.lockPath) else { return nil }
    self.lock = lock
    path = folder.lockPath
    file = Files.identity(of: folder.lockPath)
  }

  /// False once the lock file has been removed, after which no one else can see the claim.
  var isVisible: Bool { Files.identity(of: path) == file }

  /// Whether a claim other than this one conflicts with `claim`.
  func isTakenByAnother(_ claim: Claim) -> Bool { lock.isTakenByAnother(claim.request) }

  /// Whether another holds a claim that conflicts with this one.
  static func isTaken(_ claim: Claim, in folder: DataFolder) -> Bool {
    RangeLock.isTaken(claim.request, path: folder.lockPath)
  }
}

extension String {
  /// FNV-1a, which unlike `hashValue` is the same in every process.
  var stableHash: UInt64 {
    utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}
