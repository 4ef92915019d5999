import Glibc
import WatthouseCGPIO

/// A GPIO character device, through version 2 of the kernel's interface.
package final class GPIOChip {
  package let path: String
  private let descriptor: Int32
  private let lineCount: Int
  private let label: String

  /// The chip of a Raspberry Pi's header, or else the first chip.
  package static var defaultPath: String {
    let paths = ((try? Files.list("/dev")) ?? []).filter { $0.hasPrefix("gpiochip") }.map {
      "/dev/\($0)"
    }
    return headerChip(among: paths.sorted().map { ($0, try? GPIOChip(path: $0).label) })
  }

  /// On a Pi 5 before kernel 6.6.45, the first chip is an internal one that carries the Bluetooth UART.
  package static func headerChip(among chips: [(path: String, label: String?)]) -> String {
    chips.first { $0.label?.hasPrefix("pinctrl-") == true }?.path ?? "/dev/gpiochip0"
  }

  /// The present, on the clock that the kernel stamps edges with.
  package static var now: Duration {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
  }

  package init(path: String) throws(GPIOError) {
    let descriptor = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)
    guard descriptor >= 0 else {
      switch errno {
      case ENOENT, ENODEV, ENXIO, ENOTDIR: throw .noChip(path: path)
      case EACCES, EPERM: throw .notPermitted(path: path)
      case EISDIR: throw .notAChip(path: path)
      case let code: throw .failed(path: path, code: code)
      }
    }
    var info = gpiochip_info()
    guard gpio_get_chip_info(descriptor, &info) == 0 else {
      close(descriptor)
      throw .notAChip(path: path)
    }
    self.path = path
    self.descriptor = descriptor
    lineCount = Int(info.lines)
    label = withUnsafeBytes(of: info.label) {
      String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)
    }
  }

  deinit { close(descriptor) }

  /// Claims lines as outputs, which start low.
  package func outputs(_ lines: [Int]) throws(GPIOError) -> OutputLines {
    let descriptor = try claim(lines, flags: [GPIO_V2_LINE_FLAG_OUTPUT])
    return OutputLines(descriptor: descriptor, count: lines.count, path: path)
  }

  /// Claims lines as inputs that report both edges. A resistor pulls each to its inactive level.
  /// `onActivity` is called, on any thread, when there are edges to take or the chip has gone.
  package func inputs(_ lines: [Int], activeLow: Bool, onActivity: @escaping @Sendable () -> Void)
    throws(GPIOError) -> InputLines
  {
    let edges = [GPIO_V2_LINE_FLAG_EDGE_RISING, GPIO_V2_LINE_FLAG_EDGE_FALLING]
    let level =
      activeLow
      ? [GPIO_V2_LINE_FLAG_ACTIVE_LOW, GPIO_V2_LINE_FLAG_BIAS_PULL_UP]
      : [GPIO_V2_LINE_FLAG_BIAS_PULL_DOWN]
    let descriptor = try claim(lines, flags: [GPIO_V2_LINE_FLAG_INPUT] + edges + level)
    return InputLines(descriptor: descriptor, lines: lines, path: path, onActivity: onActivity)
  }

  private func claim(_ lines: [Int], flags: [gpio_v2_line_flag]) throws(GPIOError) -> Int32 {
    precondition(lines.count < GPIO_V2_LINES_MAX)
    for line in lines { try requireFree(line) }
    var request = gpio_v2_line_request()
    request.num_lines = UInt32(lines.count)
    request.config.flags = flags.reduce(0) { $0 | UInt64($1.rawValue) }
    withUnsafeMutableBytes(of: &request.consumer) { $0.copyBytes(from: "watthouse".utf8) }
    withUnsafeMutableBytes(of: &request.offsets) { offsets in
      lines.map { UInt32($0) }.withUnsafeBytes { offsets.copyMemory(from: $0) }
    }
    guard gpio_get_lines(descriptor, &request) == 0 else { throw .failed(path: path, code: errno) }
    return request.fd
  }

  /// The kernel refuses a request as a whole, so each line is asked about first, to name the culprit.
  private func requireFree(_ line: Int) throws(GPIOError) {
    guard (0..<lineCount).contains(line) else {
      throw .noLine(line, path: path, lineCount: lineCount)
    }
    var info = gpio_v2_line_info()
    info.offset = UInt32(line)
    guard gpio_get_line_info(descriptor, &info) == 0 else { throw .failed(path: path, code: errno) }
    guard info.flags & UInt64(GPIO_V2_LINE_FLAG_USED.rawValue) != 0 else { return }
    let user = withUnsafeBytes(of: info.consumer) { name in
      String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    }
    throw .lineInUse(line, path: path, user: user)
  }
}
