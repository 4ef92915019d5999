import Glibc

extension Files {
  /// Whether the path certainly leads nowhere. It is false where the user may not look.
  package static func isMissing(_ path: String) -> Bool {
    access(path, F_OK) != 0 && errno == ENOENT
  }

  package static func isWritable(_ path: String) -> Bool { access(path, W_OK) == 0 }

  /// The room that is left for this user on a path's disk, if its file system tells.
  package static func freeBytes(at path: String) -> Double? {
    var disk = statvfs()
    guard statvfs(path, &disk) == 0, disk.f_blocks > 0 else { return nil }
    return Double(disk.f_bavail) * Double(disk.f_frsize)
  }

  /// Makes a file's contents, or a folder's names, outlive a power cut.
  package static func synchronize(_ path: String) throws(SystemError) {
    let descriptor = try checked("cannot write \(path)") { open(path, O_RDONLY | O_CLOEXEC) }
    defer { close(descriptor) }
    try checked("cannot write \(path)") { fsync(descriptor) }
  }

  /// Makes an empty file that only its owner can read. It fails if anything has the path.
  package static func createPrivateFile(_ path: String) throws(SystemError) {
    let flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC
    close(try checked("cannot write \(path)") { open(path, flags, 0o600) })
  }

  /// Removes a file or a link, but never a folder. Failures are ignored.
  package static func removeFile(_ path: String) { unlink(path) }

  /// Removes a folder only if it is empty, in one step.
  package static func removeEmptyFolder(_ path: String) { rmdir(path) }
}
