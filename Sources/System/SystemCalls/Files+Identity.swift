import Glibc

extension Files {
  /// Whether two paths lead to one file that exists.
  package static func isSame(_ first: String, _ second: String) -> Bool {
    var (one, other) = (stat(), stat())
    guard stat(first, &one) == 0, stat(second, &other) == 0 else { return false }
    return (one.st_dev, one.st_ino) == (other.st_dev, other.st_ino)
  }

  /// Gives a file another path in one step, replacing any file that has it.
  package static func rename(_ path: String, to newPath: String) throws(SystemError) {
    try checked("cannot write \(newPath)") { Glibc.rename(path, newPath) }
  }
}
