import Glibc

/// A lock on a file that one holder has at a time, until it is dropped or its process ends.
package final class FileLock: Sendable {
  private let descriptor: Int32

  /// It fails if another holds the lock, or if the file cannot be made.
  package init?(path: String) {
    let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { return nil }
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else {
      close(descriptor)
      return nil
    }
    self.descriptor = descriptor
  }

  deinit { close(descriptor) }
}
