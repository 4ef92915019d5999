import Glibc
import WatthouseSystemCalls

package struct Response: Sendable {
  package enum Body: Sendable {
    case bytes([UInt8])
    case file(OpenFile)
    case stream(EventStream)
  }

  package var status: Int
  package var headers: [String: String]
  package var body: Body

  package init(
    status: Int = 200, type: String? = nil, headers: [String: String] = [:], body: Body = .bytes([])
  ) {
    self.status = status
    self.headers = headers
    self.body = body
    if let type { self.headers["Content-Type"] = type }
  }
}

/// A file held open, so that it can be sent even after it is deleted.
package final class OpenFile: Sendable {
  let descriptor: Int32
  package let size: Int

  package init(path: String) throws(SystemError) {
    descriptor = try checked("cannot read \(path)") { open(path, O_RDONLY | O_CLOEXEC) }
    size = max(0, Int(lseek(descriptor, 0, SEEK_END)))
  }

  deinit { close(descriptor) }
}
