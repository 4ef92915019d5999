import FoundationEssentials
import Glibc

/// The running program.
package enum ThisProcess {
  package static var userId: Int { Int(geteuid()) }
  package static var workingFolder: String { FileManager.default.currentDirectoryPath }

  package static func exit(status: Int32) -> Never { Glibc.exit(status) }

  /// Blocks the calling thread, which must not be one that runs tasks.
  package static func block(for duration: Duration) {
    usleep(useconds_t(duration / .microseconds(1)))
  }
}
