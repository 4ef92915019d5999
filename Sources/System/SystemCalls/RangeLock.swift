import Glibc
import WatthouseCFileLocks

/// A lock on some bytes of a file, until it is dropped or its process ends. It belongs to the open
/// file and not to the process, so that two locks within one process conflict too.
package final class RangeLock: Sendable {
  package struct Request: Sendable {
    private let start: Int
    private let count: Int?
    private let isShared: Bool

    /// With no `count`, it takes every byte from `start` on.
    package init(start: Int, count: Int? = 1, isShared: Bool = false) {
      (self.start, self.count, self.isShared) = (start, count, isShared)
    }

    fileprivate var fields: flock {
      var fields = flock()
      (fields.l_start, fields.l_len) = (off_t(start), off_t(count ?? 0))
      fields.l_type = Int16(isShared ? F_RDLCK : F_WRLCK)
      return fields
    }

    fileprivate func conflicts(on descriptor: Int32) -> Bool {
      var fields = fields
      return fcntl(descriptor, open_file_lock_test, &fields) == 0 && fields.l_type != F_UNLCK
    }
  }

  private let descriptor: Int32

  /// It fails if another lock conflicts, or if the file cannot be opened or made.
  package init?(_ request: Request, path: String) {
    let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o644)
    var fields = request.fields
    guard descriptor >= 0 else { return nil }
    guard fcntl(descriptor, open_file_lock_set, &fields) == 0 else {
      close(descriptor)
      return nil
    }
    self.descriptor = descriptor
  }

  /// Closing alone would leave the lock with a child process that is between fork and exec.
  deinit {
    var release = flock()
    release.l_type = Int16(F_UNLCK)
    _ = fcntl(descriptor, open_file_lock_set, &release)
    close(descriptor)
  }

  /// Whether a lock other than this one conflicts with the request.
  package func isTakenByAnother(_ request: Request) -> Bool { request.conflicts(on: descriptor) }

  /// Whether any lock conflicts with the request.
  package static func isTaken(_ request: Request, path: String) -> Bool {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    return request.conflicts(on: descriptor)
  }
}
