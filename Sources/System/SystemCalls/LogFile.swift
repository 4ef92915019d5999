import Glibc

/// A private file that only grows, and whose every addition outlives a power cut. One holder has
/// it at a time.
package final class LogFile {
  package let path: String
  private let descriptor: Int32

  /// It fails if another holds the file, or if its folder is a link or is another user's: the
  /// folder may lie where anyone could have made it.
  package init?(name: String, in folder: String, creating: Bool) {
    if creating { mkdir(folder, 0o700) }
    var status = stat()
    guard lstat(folder, &status) == 0, status.st_uid == geteuid(),
      status.st_mode & S_IFMT == S_IFDIR
    else { return nil }
    let path = folder + "/" + name
    let flags = O_RDWR | O_APPEND | O_CLOEXEC | O_NOFOLLOW | (creating ? O_CREAT : 0)
    let descriptor = open(path, flags, 0o600)
    guard descriptor >= 0 else { return nil }
    // The last holder may have removed the file between the two calls.
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0, access(path, F_OK) == 0 else {
      close(descriptor)
      return nil
    }
    (self.path, self.descriptor) = (path, descriptor)
    if creating { for parent in [folder, folder + "/.."] { try? Files.synchronize(parent) } }
  }

  deinit { close(descriptor) }

  package var isEmpty: Bool { lseek(descriptor, 0, SEEK_END) == 0 }

  /// Whether the bytes are now on disk. If not, the file is as it was.
  package func append(_ bytes: [UInt8]) -> Bool {
    let end = lseek(descriptor, 0, SEEK_END)
    if write(descriptor, bytes, bytes.count) == bytes.count, fdatasync(descriptor) == 0 {
      return true
    }
    _ = ftruncate(descriptor, end)
    return false
  }
}
