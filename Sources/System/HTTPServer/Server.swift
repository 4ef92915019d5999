import Glibc
import WatthouseBasics
import WatthouseCMicroHTTPD

/// What to do with a request, decided before its body is read.
package enum Admission: Sendable {
  case answer(Response)
  case read(BodyPolicy, then: @Sendable (RequestBody) async -> Response)
}

package protocol HTTPResponder: Sendable {
  /// For every response that does not set them itself.
  var commonHeaders: [String: String] { get }
  /// Called on the server's one thread, so it must not wait.
  func admit(_ head: RequestHead) -> Admission
  func response(for error: BodyError) -> Response
}

/// An HTTP server on libmicrohttpd. One thread waits on every socket, and handlers run as tasks.
package final class Server: Sendable {
  private static let connectionLimit: UInt32 = 800
  /// For a connection that neither sends nor reads. One that waits for the service is exempt.
  private static let idleSeconds: UInt32 = 60

  private struct State {
    /// The daemon's address; `nil` once it is stopping.
    var daemon: UInt?
    var exchanges: [ObjectIdentifier: Exchange] = [:]
  }

  /// Where it listens, with the port that it got.
  package let address: SocketAddress
  let responder: any HTTPResponder
  let spoolFolder: String
  private let state = Locked(State())

  /// Starts to answer at once, and goes on until ``stop()``. Big bodies go to `spoolFolder`.
  /// The responder is made from the address that the server got.
  package init(
    listeningOn wanted: SocketAddress, spoolFolder: String,
    responder: (SocketAddress) -> any HTTPResponder
  ) throws(ServerError) {
    guard library.stop_daemon != nil else { throw .libraryMissing }
    let (socket, port) = try wanted.listeningSocket()
    address = SocketAddress(host: wanted.host, port: port)
    self.responder = responder(address)
    self.spoolFolder = spoolFolder
    Upload.sweep(spoolFolder)
    let server = Unmanaged.passRetained(self)
    let daemon = state.withLock { state in
      let daemon = mhd_start(
        library, socket, Self.connectionLimit, Self.idleSeconds, server.toOpaque(),
        { server, target, _ in Server.from(server).begin(target: target) },
        { _, connection, _, method, _, piece, size, exchange in
          guard let connection, let method, let size, let exchange = exchange?.pointee else {
            return MHD_Result.NO
          }
          let bytes = UnsafeRawBufferPointer(start: piece, count: size.pointee)
          size.pointee = 0
          return Exchange.from(exchange).advance(
            Connection(connection), method: method, piece: bytes)
            ? MHD_Result.YES : MHD_Result.NO
        },
        { server, _, exchange, _ in
          if let exchange = exchange?.pointee { Server.from(server).end(Exchange.from(exchange)) }
        })
      state.daemon = daemon.map { UInt(bitPattern: $0) }
      return state.daemon
    }
    guard daemon != nil else {
      let code = errno
      server.release()
      throw .cannotListen(address, code: code)
    }
  }

  /// Closes every connection, and cancels the handlers that still run.
  package func stop() {
    let (daemon, exchanges) = state.withLock { ($0.daemon.take(), Array($0.exchanges.values)) }
    guard let daemon else { return }
    // The library aborts if it is stopped while a connection is suspended.
    for exchange in exchanges { exchange.cancel() }
    library.stop_daemon(OpaquePointer(bitPattern: daemon))
    Unmanaged.passUnretained(self).release()
  }

  private static func from(_ pointer: UnsafeMutableRawPointer!) -> Server {
    Unmanaged<Server>.fromOpaque(pointer).takeUnretainedValue()
  }

  private func begin(target: UnsafePointer<CChar>?) -> UnsafeMutableRawPointer? {
    let exchange = Exchange(server: self, target: target.map { String(cString: $0) } ?? "/")
    let isRunning = state.withLock { state in
      if state.daemon != nil { state.exchanges[ObjectIdentifier(exchange)] = exchange }
      return state.daemon != nil
    }
    return isRunning ? Unmanaged.passUnretained(exchange).toOpaque() : nil
  }

  private func end(_ exchange: Exchange) {
    exchange.cancel()
    _ = state.withLock { $0.exchanges.removeValue(forKey: ObjectIdentifier(exchange)) }
  }
}
