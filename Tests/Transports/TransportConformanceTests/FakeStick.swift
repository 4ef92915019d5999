import ANTTransport
import BLECore
import Glibc
import WatthouseSystemCalls
import WatthouseTestSupport

/// An ANT stick on a pseudo-terminal. A sensor sends a page when a channel opens for it, and on demand.
actor FakeStick {
  struct Sensor: Equatable {
    var type: UInt8
    var number: UInt16
  }

  /// Made up. The 0a and the 0d pass only through a raw terminal.
  static let key = "1122330a0d556677"

  nonisolated let path: String
  private(set) var received: [[UInt8]] = []
  /// The sensor that each open channel follows, if it has found one.
  private(set) var open: [UInt8: Sensor?] = [:]
  private var port: Descriptor?
  private let terminal: Descriptor
  private let sensors: [Sensor]
  private let channelCount: UInt8
  private var wanted: [UInt8: Sensor] = [:]
  private var key: [UInt8] = []
  private var failuresLeft: Int
  private var isHung = false
  private var reading: Task<Void, Never>?

  /// So many acknowledged pages fail before one gets through.
  init(_ sensors: [Sensor], channels: UInt8 = 8, failures: Int = 0) async throws {
    await waitForBusyTests()
    var (master, slave): (Int32, Int32) = (-1, -1)
    var name = [UInt8](repeating: 0, count: 256)
    try checked("openpty") {
      name.withUnsafeMutableBytes { openpty(&master, &slave, $0.baseAddress, nil, nil) }
    }
    for end in [master, slave] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    let port = try Descriptor("master") { master }
    terminal = try Descriptor("slave") { slave }
    path = String(decoding: name.prefix { $0 != 0 }, as: UTF8.self)
    (self.port, self.sensors, channelCount, failuresLeft) = (port, sensors, channels, failures)
    reading = Task {
      var framer = ANTMessage.Framer()
      while let bytes = try? await port.read() {
        for message in framer.messages(after: bytes) { obey(message.kind.rawValue, message.data) }
      }
    }
  }

  nonisolated var central: ANTCentral { ANTCentral(stick: path) { Self.key } }

  func unplug() {
    reading?.cancel()
    (port, reading) = (nil, nil)
  }

  func broadcast(_ page: [UInt8], from sensor: Sensor) {
    for (channel, found) in open where found == sensor {
      send(0x4E, [channel] + page + [0x40, 0x20, 0xC4, 0x80])
    }
  }

  /// Stops answering until it is reset.
  func hang() { isHung = true }

  func lose(_ sensor: Sensor) {
    for (channel, found) in open where found == sensor { send(0x40, [channel, 1, 0x08]) }
  }

  private func send(_ kind: UInt8, _ data: [UInt8]) {
    try? port?.write(ANTMessage(.init(rawValue: kind), data).bytes)
  }

  private func obey(_ kind: UInt8, _ data: [UInt8]) {
    isHung = isHung && kind != 0x4A
    guard !isHung else { return }
    let channel = data[0]
    switch kind {
    case 0x4A:
      (open, wanted, key) = ([:], [:], [])
      return send(0x6F, [0x20])
    case 0x4D where data[1] == 0x54: return send(0x54, [channelCount, 3, 0, 0])
    case 0x4D:
      guard case let sensor?? = open[channel] else { return }
      return send(0x51, [channel] + sensor.number.bytes + [sensor.type, 1])
    case 0x4F:
      failuresLeft -= 1
      if failuresLeft < 0 { received.append(Array(data[1...])) }
      return send(0x40, [channel, 1, failuresLeft < 0 ? 0x05 : 0x06])
    case 0x42 where wanted[channel] != nil || channel >= channelCount,
      0x4C where open[channel] == nil:
      return send(0x40, [channel, kind, 0x15])
    case 0x41: wanted[channel] = nil
    case 0x46: key = Array(data[1...])
    case 0x51:
      wanted[channel] = Sensor(type: data[3], number: UInt16(data[2]) << 8 | UInt16(data[1]))
    default: break
    }
    send(0x40, [channel, kind, 0])
    if kind == 0x4C {
      open[channel] = nil
      send(0x40, [channel, 1, 0x07])
    } else if kind == 0x4B, let goal = wanted[channel] {
      let sensor = sensors.first {
        key.hex == Self.key && $0.type == goal.type && [0, $0.number].contains(goal.number)
      }
      open.updateValue(sensor, forKey: channel)
      if let sensor { broadcast(Array(repeating: 0, count: 8), from: sensor) }
    }
  }
}
