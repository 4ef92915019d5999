#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The files of the web app.
package enum WebApp {
  /// Read from here instead when `WATTHOUSE_WEB` is set, so that an edit needs no build.
  private static let folder = ProcessInfo.processInfo.environment["WATTHOUSE_WEB"]

  /// A file by its path in `Web/app`, like `lib/api.js`.
  @Sendable package static func file(_ path: String) -> [UInt8]? {
    let contents =
      if let folder {
        try? Data(contentsOf: URL(filePath: "\(folder)/\(path)"))
      } else {
        embeddedBase64(path).flatMap { Data(base64Encoded: $0.description) }
      }
    return contents.map(Array.init)
  }
}
