import BLECore
import WatthouseBasics
import WatthouseSystemCalls

/// The conversation on one TCP connection: a request at a time, with notifications in between.
final class DirectConnectChannel: Sendable {
  private struct State {
    var sequence: UInt8 = 0
    var awaited: (kind: DirectConnectMessage.Kind, answer: Promise<DirectConnectMessage>)?
    /// `nil` once the connection has closed.
    var socket: Descriptor?
  }

  let inbox = LinkInbox()
  private let state: Locked<State>
  private let requests = SerialQueue()

  init(_ socket: Descriptor) {
    state = Locked(State(socket: socket))
    Task {
      var framer = DirectConnectMessage.Framer()
      while let bytes = try? await socket.read(), let messages = try? framer.messages(after: bytes)
      {
        for message in messages { receive(message) }
      }
      close()
    }
  }

  func close() {
    inbox.close()
    let last = state.withLock { exchange(&$0, with: State()) }
    last.socket?.shutDown()
    last.awaited?.answer.settle(.failure(BluetoothError.disconnected))
  }

  /// Sends a request about a service or a characteristic, and returns the answer if it is a success.
  @discardableResult
  func ask(
    _ kind: DirectConnectMessage.Kind, about uuid: BluetoothUUID? = nil, _ value: [UInt8] = []
  )
    async throws -> DirectConnectMessage
  {
    let answer = try await requests.run {
      try await self.roundTrip(kind, (uuid?.bytes ?? []) + value)
    }
    switch (answer.result, uuid) {
    case (0, _): return answer
    case (3...4, let uuid?): throw BluetoothError.missing(uuid)
    case (1, _), (5, _): throw BluetoothError.refused(.requestNotSupported)
    case (7, _):
      throw BluetoothError.failed(
        "the trainer speaks another version of Direct Connect: use Bluetooth")
    default: throw BluetoothError.refused(.unlikely)
    }
  }

  private func roundTrip(_ kind: DirectConnectMessage.Kind, _ body: [UInt8]) async throws
    -> DirectConnectMessage
  {
    let answer = Promise<DirectConnectMessage>()
    let (socket, sequence) = state.withLock { state in
      state.sequence &+= 1
      state.awaited = (kind, answer)
      return (state.socket, state.sequence)
    }
    let request = DirectConnectMessage(kind, sequence: sequence, body: body)
    guard let socket, (try? socket.write(request.bytes)) != nil else {
      close()
      throw BluetoothError.disconnected
    }
    return try await answer.value(within: .seconds(5))
  }

  private func receive(_ message: DirectConnectMessage) {
    if message.kind == .notification {
      if let packet = message.packet { inbox.deliver(packet) }
    } else {
      let awaited = state.withLock { $0.sequence == message.sequence ? $0.awaited : nil }
      if awaited?.kind == message.kind { awaited?.answer.settle(.success(message)) }
    }
  }
}
