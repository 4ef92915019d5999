import Glibc

extension Files {
  /// What a file keeps when it is renamed, and another file at its path does not have.
  package struct Identity: Hashable, Sendable {
    let device: UInt64
    let inode: UInt64
  }

  /// Follows links. Gives `nil` if nothing is there.
  package static func identity(of path: String) -> Identity? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    return Identity(device: UInt64(info.st_dev), inode: UInt64(info.st_ino))
  }

  /// Whether two paths lead to one file that exists.
  package static func isSame(_ first: String, _ second: String) -> Bool {
    identity(of: first).map { $0 == identity(of: second) } ?? false
  }

  /// The absolute path with no links in it, or `nil` if nothing is there.
  package static func realPath(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// Gives a file another path in one step, replacing any file that has it.
  package static func rename(_ path: String, to newPath: String) throws(SystemError) {
    try checked("cannot write \(newPath)") { Glibc.rename(path, newPath) }
  }
}
