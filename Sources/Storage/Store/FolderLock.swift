import Glibc
import WatthouseSystemCalls

/// A claim that other processes can see, and that ends with this object or with its process.
///
/// Each claim is one byte of the lock file, so no file is made or left behind for a ride. The locks
/// belong to the open file and not to the process, so that claims within a process conflict too.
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

    fileprivate var request: flock {
      var request = flock()
      request.l_len = 1
      request.l_type = Int16(F_WRLCK)
      switch self {
      case .use: request.l_type = Int16(F_RDLCK)
      case .soleUse: break
      case .ride(let id): request.l_start = 1 + off_t(id.stableHash >> 34)
      case .hold(let subject):
        (request.l_start, request.l_type) = (Self.byte(of: subject), Int16(F_RDLCK))
      case .unheld(let subject): request.l_start = Self.byte(of: subject)
      case .noRides: (request.l_start, request.l_len) = (1, 0)
      }
      return request
    }

    /// These come after the bytes of rides.
    private static func byte(of subject: Hold.Subject) -> off_t {
      (1 << 30) + 1 + off_t(subject.key.stableHash >> 35)
    }
  }

  // F_OFD_GETLK and F_OFD_SETLK, which Glibc hides from Swift.
  private static let (test, take): (Int32, Int32) = (36, 37)

  private let descriptor: Int32
  private let path: String
  private let file: Files.Identity?

  /// It fails if another holds the claim, or if the lock file cannot be opened.
  init?(_ claim: Claim, in folder: DataFolder) {
    let descriptor = open(folder.lockPath, O_RDWR | O_CREAT | O_CLOEXEC, 0o644)
    var request = claim.request
    guard descriptor >= 0 else { return nil }
    guard fcntl(descriptor, Self.take, &request) == 0 else {
      close(descriptor)
      return nil
    }
    self.descriptor = descriptor
    path = folder.lockPath
    file = Files.identity(of: folder.lockPath)
  }

  /// False once the lock file has been removed, after which no one else can see the claim.
  var isVisible: Bool { Files.identity(of: path) == file }

  /// Whether a claim other than this one conflicts with `claim`.
  func isTakenByAnother(_ claim: Claim) -> Bool {
    var request = claim.request
    return fcntl(descriptor, Self.test, &request) == 0 && request.l_type != F_UNLCK
  }

  /// Closing alone would leave the claim with a child process that is between fork and exec.
  deinit {
    var release = flock()
    release.l_type = Int16(F_UNLCK)
    _ = fcntl(descriptor, Self.take, &release)
    close(descriptor)
  }

  /// Whether another holds a claim that conflicts with this one.
  static func isTaken(_ claim: Claim, in folder: DataFolder) -> Bool {
    let descriptor = open(folder.lockPath, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    var request = claim.request
    return fcntl(descriptor, test, &request) == 0 && request.l_type != F_UNLCK
  }
}

extension String {
  /// FNV-1a, which unlike `hashValue` is the same in every process.
  var stableHash: UInt64 {
    utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }
}
