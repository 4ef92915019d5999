import Glibc

/// Why GPIO lines cannot be used.
package enum GPIOError: Error, Equatable, CustomStringConvertible {
  case noChip(path: String)
  case notAChip(path: String)
  case notPermitted(path: String)
  case noLine(Int, path: String, lineCount: Int)
  /// `user` is the name that the holder gave the kernel, which can be empty.
  case lineInUse(Int, path: String, user: String)
  case failed(path: String, code: Int32)

  package var description: String {
    switch self {
    case .noChip(let path):
      "there is no GPIO chip at \(path): list the chips with \"gpiodetect\" and name one with --chip"
    case .notAChip(let path):
      "\(path) is not a GPIO chip: list the chips with \"gpiodetect\" and name one with --chip"
    case .notPermitted(let path):
      "this user may not open \(path): run \"sudo usermod -aG gpio $USER\" and log in again"
    case .noLine(let line, let path, let count):
      "\(path) has no line \(line): use lines 0 to \(count - 1), by GPIO number and not by header pin"
    case .lineInUse(let line, let path, let user):
      "line \(line) of \(path) is in use by \(user.isEmpty ? "the kernel" : "\"\(user)\""): "
        + "stop that program or driver, or wire another line"
    case .failed(let path, let code):
      "\(path) failed (\(String(cString: strerror(code)))): "
        + "check that the chip is still there and that the kernel is 5.10 or newer"
    }
  }
}
