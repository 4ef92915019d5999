import BLECore
import WatthouseBasics
import WatthouseSystemCalls

/// An open stick: its commands, one at a time, and the messages that it sends.
final class Stick: Sendable {
  private let port: Descriptor
  private let path: String
  private let messages = Broadcaster<ANTMessage>(limit: 256)
  private let requests = SerialQueue()
  private let reader: Task<Void, Never>
  private let closed = Locked(false)

  init(path: String) throws(BluetoothError) {
    self.path = path
    port = try StickPort.open(path)
    reader = Task { [port, messages, closed] in
      var framer = ANTMessage.Framer()
      while let bytes = try? await port.read() {
        for message in framer.messages(after: bytes) { messages.send(message) }
      }
      closed.withLock { $0 = true }
      messages.finish()
    }
  }

  var isClosed: Bool { closed.withLock { $0 } }

  var unplugged: BluetoothError { .unavailable("the ANT+ stick \(path) is gone: plug it in again") }

  /// Resets the stick and gives it the key. Returns how many channels it has.
  func start(key: [UInt8]) async throws -> Int {
    // The oldest sticks do not say that they have started.
    _ = try? await send(ANTMessage(.reset, [0]), within: .milliseconds(500)) { $0.kind == .started }
    let capabilities = try await request(.capabilities, of: 0)
    try await command(.networkKey, [0] + key)
    // Signal strengths are welcome, but only newer sticks give them.
    try? await command(.extendedFields, [0, 0x40])
    return Int(capabilities.data.first ?? 0)
  }

  /// Silences the radio and frees the port.
  func close() async {
    try? port.write(ANTMessage(.reset, [0]).bytes)
    reader.cancel()
    await reader.value
    port.unlock()
  }

  /// Treats a stick that no longer answers as unplugged. Its links close, and the next use resets it.
  func giveUp() { reader.cancel() }

  /// All that the stick sends from now on. It ends when the stick is closed or unplugged.
  func listen() -> AsyncStream<ANTMessage> { messages.subscribe() }

  /// Sends a command, whose first byte is a channel or a network, and throws unless it is done.
  func command(_ kind: ANTMessage.Kind, _ data: [UInt8]) async throws {
    let answer = try await requests.run {
      try await self.send(ANTMessage(kind, data)) { $0.code(for: kind) != nil }
    }
    guard let code = answer.code(for: kind), code != 0 else { return }
    throw BluetoothError.failed(
      "the ANT+ stick refused command 0x\([kind.rawValue].hex) with code 0x\([code].hex): plug it in again"
    )
  }

  func request(_ kind: ANTMessage.Kind, of channel: UInt8) async throws -> ANTMessage {
    try await requests.run {
      try await self.send(ANTMessage(.request, [channel, kind.rawValue])) { $0.kind == kind }
    }
  }

  /// Sends a message and returns the first after it that is its answer.
  func send(
    _ message: ANTMessage, within limit: Duration = .seconds(2),
    isAnswer: @escaping @Sendable (ANTMessage) -> Bool
  ) async throws -> ANTMessage {
    let later = listen()
    guard !isClosed, (try? port.write(message.bytes)) != nil else { throw unplugged }
    return try await race {
      if let answer = await later.first(where: isAnswer) { return answer }
      try Task.checkCancellation()
      throw self.unplugged
    } against: {
      try await Task.sleep(for: limit)
      throw BluetoothError.unavailable(
        "\(self.path) does not answer as an ANT+ stick: check the path, or plug it in again")
    }
  }
}
