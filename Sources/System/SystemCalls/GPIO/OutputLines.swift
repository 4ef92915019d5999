import Glibc
import WatthouseCGPIO

/// Claimed output lines. They go low when released, since many chips keep a line's last level.
package final class OutputLines: Sendable {
  private let descriptor: Int32
  private let count: Int
  private let path: String

  init(descriptor: Int32, count: Int, path: String) {
    self.descriptor = descriptor
    self.count = count
    self.path = path
  }

  deinit {
    try? raise(only: [])
    close(descriptor)
  }

  /// Sets the lines at these places in the claim high, and all others low, in one call.
  package func raise(only indices: [Int]) throws(GPIOError) {
    let bits: UInt64 = indices.reduce(0) { $0 | 1 << $1 }
    var values = gpio_v2_line_values(bits: bits, mask: (1 << count) - 1)
    guard gpio_set_values(descriptor, &values) == 0 else { throw .failed(path: path, code: errno) }
  }
}
