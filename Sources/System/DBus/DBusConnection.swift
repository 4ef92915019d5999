import Glibc
import WatthouseCSystemd
import WatthouseSystemCalls

/// Where sd-bus, which is not thread-safe, and all state that mirrors a bus are used.
///
/// Since they share it, a signal is always handled before a reply that was sent after it.
@globalActor
package actor BusActor {
  package static let shared = BusActor()
}

/// A connection to a message bus. It lasts until `close()`, or until the bus goes away.
@BusActor
package final class DBusConnection {
  /// Receives the signals that `subscribe` asked for, and those addressed to this connection.
  package var onSignal: (@BusActor (DBusMessage) -> Void)?
  /// Answers method calls. Calls start in the order in which they arrived.
  package var onCall: (@BusActor (DBusMessage) async throws -> [DBusValue])?
  /// Called once if the bus, or the program that it follows, goes away.
  package var onLoss: (@BusActor () -> Void)?

  private var bus: OpaquePointer?
  private var pending: [UInt64: CheckedContinuation<[DBusValue], any Error>] = [:]
  /// A copy of the bus's socket, because sd-bus closes its own at a time of its choosing.
  private var socket: Descriptor?
  /// The unique name of the program that it follows.
  private var partner: String?
  private var reading: Task<Void, Never>?
  private var flushing: Task<Void, Never>?

  private static let closed = DBusError.standard("Disconnected", "the message bus has closed")

  /// Connects to the bus at this address, or else to the system bus.
  package init(address: String? = nil) throws(DBusError) {
    guard sdBus.new != nil else {
      throw .standard("NoServer", "libsystemd is missing: install Debian's libsystemd0")
    }
    do throws(DBusError) {
      if let address {
        try DBusError.check(sdBus.new(&bus))
        try DBusError.check(sdBus.set_address(bus, address))
        try DBusError.check(sdBus.set_bus_client(bus, 1))
        try DBusError.check(sdBus.start(bus))
      } else {
        try DBusError.check(sdBus.open_system(&bus))
      }
      let original = sdBus.get_fd(bus)
      guard
        let socket = try? Descriptor("cannot copy", open: { fcntl(original, F_DUPFD_CLOEXEC, 0) })
      else {
        throw Self.closed
      }
      self.socket = socket
      reading = Task {
        repeat { process() } while (try? await socket.untilReadable()) != nil
      }
    } catch {
      close()
      throw error
    }
  }

  /// Fails the calls that are under way. The bus then tells other programs that this one has left.
  package func close() {
    reading?.cancel()
    flushing?.cancel()
    bus = sdBus.close_unref(bus)
    (socket, onSignal, onCall, onLoss) = (nil, nil, nil, nil)
    for cookie in pending.keys { settle(cookie, .failure(Self.closed)) }
  }

  /// Calls a method and returns its results. Cancelling the task gives up the wait, not the call.
  @discardableResult
  package func call(
    _ destination: String, _ call: DBusMessage, timeout: Duration = .seconds(25)
  ) async throws -> [DBusValue] {
    try Task.checkCancellation()
    let cookie = try send(call, to: destination)
    let timer = Task {
      try await Task.sleep(for: timeout)
      settle(cookie, .failure(DBusError.standard("Timeout", "\(destination) does not answer")))
    }
    defer { timer.cancel() }
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { pending[cookie] = $0 }
    } onCancel: {
      Task { await self.settle(cookie, .failure(CancellationError())) }
    }
  }

  /// Calls a method that tidies up. It works in a cancelled task too, and ignores failure.
  package func cleanUp(_ destination: String, _ message: DBusMessage) async {
    _ = await Task { try await call(destination, message, timeout: .seconds(5)) }.result
  }

  package func emit(_ signal: DBusMessage) throws(DBusError) {
    try send(signal.arguments) {
      sdBus.message_new_signal(bus, &$0, signal.path, signal.interface, signal.member)
    }
  }

  /// Asks for those signals of the named program that meet a match rule, such as `member='Added'`.
  package func subscribe(to name: String, where rule: String) async throws {
    try await callBus("AddMatch", "type='signal',sender='\(name)',\(rule)")
  }

  /// Finds the program that owns a name, and closes this connection when that program ends.
  /// Signals and calls from any other are ignored from now on. Throws if none owns the name.
  package func follow(_ name: String) async throws {
    try await subscribe(
      to: StandardInterface.bus, where: "member='NameOwnerChanged',arg0='\(name)'")
    partner = try await callBus("GetNameOwner", name).first?.text
  }

  @discardableResult
  private func callBus(_ method: String, _ argument: String) async throws -> [DBusValue] {
    let bus = StandardInterface.bus
    return try await call(
      bus, DBusMessage("/org/freedesktop/DBus", bus, method, [.string(argument)]))
  }

  private func send(_ call: DBusMessage, to destination: String) throws(DBusError) -> UInt64 {
    try send(call.arguments) {
      let result = sdBus.message_new_method_call(
        bus, &$0, destination, call.path, call.interface, call.member)
      // A call to a daemon that systemd declines to start would hang for 25 s.
      return result < 0 ? result : sdBus.message_set_auto_start($0, 0)
    }
  }

  @discardableResult
  private func send(
    _ arguments: [DBusValue], in make: (inout OpaquePointer?) -> Int32
  ) throws(DBusError) -> UInt64 {
    guard bus != nil else { throw Self.closed }
    let message = try RawMessage(make)
    defer { message.release() }
    for argument in arguments { try message.append(argument) }
    var cookie: UInt64 = 0
    try DBusError.check(sdBus.send(bus, message.pointer, &cookie))
    flushLater()
    return cookie
  }

  private func settle(_ cookie: UInt64, _ result: Result<[DBusValue], any Error>) {
    pending.removeValue(forKey: cookie)?.resume(with: result)
  }

  /// sd-bus keeps what the socket had no room for, and writes it when it is next processed.
  private func flushLater() {
    guard flushing == nil, let socket else { return }
    let events = sdBus.get_events(bus)
    guard events > 0, events & POLLOUT != 0 else { return }
    flushing = Task {
      try? await socket.untilWritable()
      flushing = nil
      process()
    }
  }

  private func process() {
    while bus != nil {
      var received: OpaquePointer?
      do {
        guard try DBusError.check(sdBus.process(bus, &received)) > 0 else { return flushLater() }
      } catch {
        lose()
      }
      if let received { dispatch(RawMessage(pointer: received)) }
    }
  }

  private func lose() {
    let onLoss = onLoss
    close()
    onLoss?()
  }

  private func isHeeded(_ message: DBusMessage) -> Bool {
    partner == nil || message.sender == partner
  }

  private func dispatch(_ raw: RawMessage) {
    if raw.isCall {
      Task {
        await answer(raw)
        raw.release()
      }
      return
    }
    if let cookie = raw.answeredCookie {
      settle(cookie, Result { try raw.answer() })
    } else if let signal = try? raw.message() {
      if signal.sender == StandardInterface.bus {
        if signal.member == "NameOwnerChanged", signal[1]?.text == partner { lose() }
      } else if isHeeded(signal) {
        onSignal?(signal)
      }
    }
    raw.release()
  }

  private func answer(_ call: RawMessage) async {
    do {
      let message = try call.message()
      guard let onCall, isHeeded(message) else {
        throw DBusError.standard("UnknownObject", "nothing is served here")
      }
      let results = try await onCall(message)
      guard sdBus.message_get_expect_reply(call.pointer) > 0 else { return }
      try send(results) { sdBus.message_new_method_return(call.pointer, &$0) }
    } catch {
      guard sdBus.message_get_expect_reply(call.pointer) > 0 else { return }
      let failure = error as? DBusError ?? .standard("Failed", "\(error)")
      var raw = sd_bus_error()
      _ = sdBus.error_set(&raw, failure.name, failure.message)
      _ = try? send([]) { sdBus.message_new_method_error(call.pointer, &$0, &raw) }
      sdBus.error_free(&raw)
    }
  }
}
