import Dispatch
import Glibc

/// Standard output and standard error, with no buffer between the program and its reader.
package enum Console {
  /// Prints a result. Returns `false` if nobody reads any more, as after `| head`.
  @discardableResult
  package static func print(_ text: String, terminator: String = "\n") -> Bool {
    (try? writeAll(Array((text + terminator).utf8), to: STDOUT_FILENO, action: "")) != nil
  }

  /// Prints a message, a warning or progress.
  package static func note(_ text: String, terminator: String = "\n") {
    try? writeAll(Array((text + terminator).utf8), to: STDERR_FILENO, action: "")
  }

  package static var isOutputTerminal: Bool { isatty(STDOUT_FILENO) == 1 }
  package static var isErrorTerminal: Bool { isatty(STDERR_FILENO) == 1 }

  package static var columns: Int {
    var size = winsize()
    let isKnown = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0
    return isKnown ? Int(size.ws_col) : 80
  }

  /// Text from a file or a device, with nothing left in it that a terminal would obey.
  package static func harmless(_ text: String) -> String {
    let scalars = text.unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }
    return String(String.UnicodeScalarView(scalars))
  }

  /// Hands each key to `handle` as it is pressed, without echo, while `work` runs. Does nothing of the
  /// kind unless the process is a terminal's foreground job.
  package static func withKeys<Result>(
    _ handle: @escaping @Sendable (String) -> Void, during work: () async throws -> Result
  ) async rethrows -> Result {
    var saved = termios()
    guard tcgetpgrp(STDIN_FILENO) == getpgrp(), tcgetattr(STDIN_FILENO, &saved) == 0 else {
      return try await work()
    }
    var raw = saved
    raw.c_lflag &= ~tcflag_t(ICANON | ECHO)
    tcsetattr(STDIN_FILENO, TCSANOW, &raw)
    let source = DispatchSource.makeReadSource(fileDescriptor: STDIN_FILENO)
    source.setEventHandler {
      var buffer = [UInt8](repeating: 0, count: 16)
      let count = read(STDIN_FILENO, &buffer, buffer.count)
      if count > 0 { handle(String(decoding: buffer[..<count], as: UTF8.self)) }
    }
    source.resume()
    defer {
      source.cancel()
      tcsetattr(STDIN_FILENO, TCSANOW, &saved)
    }
    return try await work()
  }
}
