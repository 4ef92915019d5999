import Dispatch
import Glibc
import Synchronization
import WatthouseCGPIO

/// Claimed input lines, whose edges carry the kernel's timestamps.
///
/// Unchecked since a dispatch source, which is thread-safe, is not marked `Sendable`.
package final class InputLines: @unchecked Sendable {
  package struct Edge: Sendable {
    /// The line's place in the claim.
    package let index: Int
    /// Whether the line became active.
    package let isActive: Bool
    /// On the clock of ``GPIOChip/now``.
    package let time: Duration
  }

  /// Edges come whether or not anyone takes them. Beyond this many in wait, the oldest are dropped.
  private static let capacity = 4096

  private let descriptor: Int32
  private let lines: [Int]
  private let path: String
  private let source: any DispatchSourceRead
  private let waiting = Mutex<Result<[Edge], GPIOError>>(.success([]))

  init(descriptor: Int32, lines: [Int], path: String, onActivity: @escaping @Sendable () -> Void) {
    _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
    self.descriptor = descriptor
    self.lines = lines
    self.path = path
    source = DispatchSource.makeReadSource(fileDescriptor: descriptor)
    source.setEventHandler { @Sendable [weak self] in
      self?.collect()
      onActivity()
    }
    source.setCancelHandler { @Sendable in close(descriptor) }
    source.resume()
  }

  deinit { source.cancel() }

  /// Every edge up to this moment that has not been taken yet, oldest first. It never waits.
  package func takeEdges() throws(GPIOError) -> [Edge] {
    collect()
    let taken = waiting.withLock { waiting in
      defer { waiting = waiting.map { _ in [] } }
      return waiting
    }
    return try taken.get()
  }

  /// The places in the claim of the lines that are active now.
  package func activeIndices() throws(GPIOError) -> [Int] {
    var values = gpio_v2_line_values(bits: 0, mask: (1 << lines.count) - 1)
    guard gpio_get_values(descriptor, &values) == 0 else { throw .failed(path: path, code: errno) }
    return lines.indices.filter { values.bits >> $0 & 1 == 1 }
  }

  private func collect() {
    waiting.withLock { waiting in
      guard case .success(var edges) = waiting else { return }
      var event = gpio_v2_line_event()
      errno = 0
      while read(descriptor, &event, MemoryLayout<gpio_v2_line_event>.size) > 0 {
        if edges.count == Self.capacity { edges.removeFirst(Self.capacity / 2) }
        guard let index = lines.firstIndex(of: Int(event.offset)) else { continue }
        let isActive = event.id == GPIO_V2_LINE_EVENT_RISING_EDGE.rawValue
        edges.append(Edge(index: index, isActive: isActive, time: .nanoseconds(event.timestamp_ns)))
      }
      if errno == ENODEV {
        waiting = .failure(.failed(path: path, code: ENODEV))
        source.cancel()  // The descriptor of an unplugged chip stays readable for ever.
      } else {
        waiting = .success(edges)
      }
    }
  }
}
