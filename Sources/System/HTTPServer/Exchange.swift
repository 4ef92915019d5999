import WatthouseBasics
import WatthouseCMicroHTTPD
import WatthouseSystemCalls

/// One request, from its first line to the end of its response.
///
/// It is `@unchecked` for `phase`, which only the server's thread touches.
final class Exchange: @unchecked Sendable {
  /// A refused body up to this size is read and dropped, since a client that is cut off while it
  /// sends may never see the reason.
  private static let drainLimit = 8 << 20

  private enum Phase {
    case new
    case reading(BodyReader, @Sendable (RequestBody) async -> Response)
    case draining(Response, left: Int)
    case handling
  }

  private struct Shared {
    var isCancelled = false
    var suspended: Connection?
    var task: Task<Void, Never>?
    var response: Response?
  }

  private let server: Server
  private let target: String
  private var phase = Phase.new
  private let shared = Locked(Shared())

  init(server: Server, target: String) {
    self.server = server
    self.target = target
  }

  static func from(_ pointer: UnsafeMutableRawPointer) -> Exchange {
    Unmanaged<Exchange>.fromOpaque(pointer).takeUnretainedValue()
  }

  /// Called after the head, for each piece of the body, after the body, and when resumed.
  /// Returns false to close the connection.
  func advance(
    _ connection: Connection, method: UnsafePointer<CChar>, piece: UnsafeRawBufferPointer
  )
    -> Bool
  {
    // This leaves the reader with one owner, so that it grows in place.
    switch exchange(&phase, with: .handling) {
    case .new:
      let head = RequestHead(
        method: String(cString: method), target: target, headers: connection.headers)
      return admit(head, on: connection)
    case .reading(let reader, let respond) where piece.isEmpty:
      return handle(reader.body, with: respond, on: connection)
    case .reading(var reader, let respond):
      do {
        try reader.append(piece)
        phase = .reading(reader, respond)
      } catch {
        phase = .draining(server.responder.response(for: error), left: Self.drainLimit)
      }
      return true
    case .draining(let response, let left):
      if piece.isEmpty { return send(response, on: connection) }
      phase = .draining(response, left: left - piece.count)
      return left >= piece.count
    case .handling:
      guard let response = shared.withLock({ $0.response }) else { return false }
      return send(response, on: connection)
    }
  }

  /// Lets go of all that the exchange holds, and leaves its connection running.
  func cancel() {
    let (task, response) = shared.withLock { shared in
      shared.isCancelled = true
      shared.suspended.take()?.resume()
      return (shared.task.take(), shared.response.take())
    }
    task?.cancel()
    response?.closeStream()
  }

  private func admit(_ head: RequestHead, on connection: Connection) -> Bool {
    let length = head.headers["content-length"].map { Int($0) ?? .max } ?? 0
    let answer: Response
    switch server.responder.admit(head) {
    case .answer(let response): answer = response
    case .read(let policy, let respond):
      do throws(BodyError) {
        guard length <= policy.limit else { throw .tooLarge(limit: policy.limit) }
        phase = .reading(try BodyReader(policy, spoolFolder: server.spoolFolder), respond)
        return true
      } catch {
        answer = server.responder.response(for: error)
      }
    }
    if length > Self.drainLimit { return send(answer, on: connection) }
    phase = .draining(answer, left: Self.drainLimit)
    return true
  }

  private func handle(
    _ body: RequestBody, with respond: @escaping @Sendable (RequestBody) async -> Response,
    on connection: Connection
  ) -> Bool {
    shared.withLock { shared in
      guard !shared.isCancelled else { return false }
      connection.suspend()
      shared.suspended = connection
      // A long answer must not take a thread that a ride needs.
      shared.task = Task(executorPreference: OffloadExecutor.shared) {
        let response = await respond(body)
        withExtendedLifetime(body) { self.finish(with: response) }
      }
      return true
    }
  }

  private func finish(with response: Response) {
    let isWanted = shared.withLock { shared in
      if !shared.isCancelled { shared.response = response }
      shared.suspended.take()?.resume()
      return !shared.isCancelled
    }
    if !isWanted { response.closeStream() }
  }

  private func send(_ response: Response, on connection: Connection) -> Bool {
    var response = response
    response.headers.merge(server.responder.commonHeaders) { own, _ in own }
    return connection.send(response)
  }
}

extension Response {
  fileprivate func closeStream() {
    if case .stream(let stream) = body { stream.close() }
  }
}
