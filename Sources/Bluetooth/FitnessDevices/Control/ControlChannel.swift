import BLECore
import WatthouseBasics

/// A link as a controller uses it: requests, and answers that are waited for with a time-out.
struct ControlChannel: Sendable {
  let link: any Link
  let clock: any Timeline
  private let packets = Broadcaster<Packet>(limit: 256)

  init(link: any Link, clock: any Timeline) {
    self.link = link
    self.clock = clock
  }

  func deliver(_ packet: Packet) { packets.send(packet) }
  func close() { packets.finish() }

  /// The packets from now on. Call it before the request, as the answer can overtake the write.
  func listen() -> AsyncStream<Packet> { packets.subscribe() }

  func canWrite<Value>(_ characteristic: Characteristic<Value>) -> Bool {
    link.offers([.write, .writeWithoutResponse], on: characteristic.uuid)
  }

  func subscribe<Value>(to characteristic: Characteristic<Value>) async throws {
    try await link.setNotifying(true, for: characteristic.uuid)
  }

  /// Writes the packet again and again, until the task is cancelled.
  func write(_ packet: Packet, every interval: Duration) async {
    while (try? await clock.sleep(for: interval)) != nil {
      try? await link.write(bytes: packet.bytes, to: packet.characteristic)
    }
  }

  /// Gives `nil` if the device lacks the value, refuses it or garbles it. A link's fault throws.
  func readIfAble<Value>(_ characteristic: Characteristic<Value>) async throws -> Value? {
    guard link.offers(.read, on: characteristic.uuid) else { return nil }
    do {
      return try await link.read(characteristic)
    } catch BluetoothError.refused, is PacketError {
      return nil
    }
  }

  /// Makes a request, and waits for the first answer of which `match` makes something.
  func request<Answer, Outcome: Sendable>(
    answeredOn answers: Characteristic<Answer>, within limit: Duration,
    _ send: () async throws -> Void, until match: @escaping @Sendable (Answer) throws -> Outcome?
  ) async throws -> Outcome {
    let heard = listen()
    try await send()
    return try await first(answers, in: heard, within: limit, match)
  }

  func first<Answer, Outcome: Sendable>(
    _ answers: Characteristic<Answer>, in heard: AsyncStream<Packet>, within limit: Duration,
    _ match: @escaping @Sendable (Answer) throws -> Outcome?
  ) async throws -> Outcome {
    try await first(in: heard, within: limit) { try $0.value(of: answers).flatMap(match) }
  }

  func first<Outcome: Sendable>(
    in heard: AsyncStream<Packet>, within limit: Duration,
    _ match: @escaping @Sendable (Packet) throws -> Outcome?
  ) async throws -> Outcome {
    try await clock.withTimeout(limit, for: "answer from the device") {
      for await packet in heard { if let outcome = try match(packet) { return outcome } }
      try Task.checkCancellation()
      throw BluetoothError.disconnected
    }
  }
}

extension Packet {
  /// The value, if the packet is of this characteristic and decodes.
  func value<Value>(of expected: Characteristic<Value>) -> Value? {
    characteristic == expected.uuid ? try? Value(bytes: bytes) : nil
  }
}
