#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A path in the data folder, whose file is removed when this is dropped. The data folder is used since
/// `/tmp` is often small, or in memory.
package final class ScratchFile: Sendable {
  private static let prefix = "scratch-"

  package let path: String

  package init(in folder: String) {
    let owner = ProcessInfo.processInfo.processIdentifier
    path = "\(folder)/\(Self.prefix)\(owner)-\(UInt64.random(in: 0...UInt64.max))"
  }

  deinit { Files.remove(path) }

  /// Removes what processes that were killed left behind.
  package static func sweep(_ folder: String) {
    for name in (try? Files.list(folder)) ?? [] where name.hasPrefix(prefix) {
      guard let owner = Int(name.dropFirst(prefix.count).prefix { $0 != "-" }) else { continue }
      if Files.status("/proc/\(owner)") == nil { Files.remove("\(folder)/\(name)") }
    }
  }
}
