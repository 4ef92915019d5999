import Glibc
import WatthouseSystemCalls

/// An empty folder that is removed when the process ends, so that no test can outlive its files.
package struct TemporaryFolder: Sendable {
  package let path: String

  private static let root: String = {
    atexit { Files.remove(TemporaryFolder.root) }
    return "\(environmentVariable("TMPDIR") ?? "/tmp")/watthouse-tests-\(getpid())"
  }()

  package init() throws {
    path = "\(Self.root)/\(UInt64.random(in: 0...UInt64.max))"
    try Files.createFolder(path)
  }

  /// Writes a file into the folder, and returns its path.
  @discardableResult
  package func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
    try Files.write(Array(bytes), to: "\(path)/\(name)")
    return "\(path)/\(name)"
  }
}
