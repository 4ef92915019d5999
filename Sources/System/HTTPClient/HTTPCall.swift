import Synchronization
import WatthouseBasics
import WatthouseCCurl
import WatthouseSystemCalls

/// A request to another service: a POST if it has a body, and otherwise a GET.
///
/// Redirects are not followed, so credentials go only to the address that is given.
package struct HTTPCall: Sendable {
  package struct Reply: Sendable {
    package var status: Int
    /// By name in lower case.
    package var headers: [String: String] = [:]
    package var body: [UInt8] = []
  }

  /// There was no whole answer.
  package struct Failure: Error, CustomStringConvertible {
    package let description: String
    package var isTooLarge = false
  }

  package var url: String
  package var headers: [String: String] = [:]
  package var body: [UInt8]?
  package var timeoutSeconds = 20
  /// The most bytes in the reply's body, once any compression for the transfer is undone.
  package var largestReply = 16 << 20

  package init(url: String) { self.url = url }

  /// Percent-encodes a value for a query.
  package static func escape(_ text: String) -> String {
    text.utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = character.isLetter || character.isNumber || "-._~".contains(character)
      if character.isASCII, isPlain { return String(character) }
      return (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }.joined()
  }

  /// Any status is a reply. Cancelling the task ends the call within a second.
  package func send() async throws -> Reply { try await send(Transfer(limit: largestReply)) }

  /// Writes the body to a file, and returns the status. It may take any time, and fails only if
  /// next to nothing arrives for `timeoutSeconds`.
  /// - Parameter progress: Gets the bytes so far, and the size if the server tells it.
  package func download(to path: String, progress: @escaping @Sendable (Int, Int?) -> Void)
    async throws -> Int
  {
    let download = Transfer.Download(file: try OutputFile(path), progress: progress)
    return try await send(Transfer(limit: largestReply, download: download)).status
  }

  private func send(_ transfer: Transfer) async throws -> Reply {
    try await withTaskCancellationHandler {
      try await offload { try perform(transfer) }
    } onCancel: {
      transfer.isCancelled.store(true, ordering: .relaxed)
    }
  }

  private func perform(_ transfer: Transfer) throws -> Reply {
    guard let curl = Curl.shared, let handle = curl.open() else {
      throw Failure(description: "libcurl is missing: install the package libcurl4")
    }
    // An empty Expect saves a round trip.
    let lines = headers.map { "\($0): \($1)" } + ["Expect:"]
    let list = lines.reduce(nil) { curl.append($0, $1) }
    defer {
      curl.close(handle)
      curl.free(list)
    }
    func set(_ option: CURLoption, _ pointer: UnsafeRawPointer?) {
      curl_set_pointer(curl.setOption, handle, option, pointer)
    }
    func set(_ option: CURLoption, number: Int) {
      curl_set_long(curl.setOption, handle, option, number)
    }

    set(CURLOPT_URL, url)
    set(CURLOPT_HTTPHEADER, list)
    // A proxy can't reach this machine's own loopback.
    if ["http://127.0.0.1:", "http://localhost:"].contains(where: url.hasPrefix) {
      set(CURLOPT_PROXY, "")
    }
    set(CURLOPT_NOSIGNAL, number: 1)
    set(CURLOPT_NOPROGRESS, number: 0)
    set(CURLOPT_CONNECTTIMEOUT, number: 10)
    if transfer.download != nil {
      set(CURLOPT_LOW_SPEED_LIMIT, number: 100)
      set(CURLOPT_LOW_SPEED_TIME, number: timeoutSeconds)
      set(CURLOPT_MAXFILESIZE, number: largestReply)
    } else {
      set(CURLOPT_ACCEPT_ENCODING, "gzip")
      set(CURLOPT_TIMEOUT, number: timeoutSeconds)
    }
    if let body {
      set(CURLOPT_POSTFIELDSIZE, number: body.count)
      set(CURLOPT_COPYPOSTFIELDS, body)
    }
    set(CURLOPT_WRITEFUNCTION, unsafeBitCast(Transfer.takeBody, to: UnsafeRawPointer.self))
    set(CURLOPT_HEADERFUNCTION, unsafeBitCast(Transfer.takeHeader, to: UnsafeRawPointer.self))
    set(CURLOPT_XFERINFOFUNCTION, unsafeBitCast(Transfer.mustStop, to: UnsafeRawPointer.self))
    for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
      set(option, Unmanaged.passUnretained(transfer).toOpaque())
    }

    let code = curl.perform(handle)
    if let error = transfer.writeError.withLock({ $0 }) { throw error }
    guard code != CURLE_WRITE_ERROR, code != CURLE_FILESIZE_EXCEEDED else {
      throw Failure(description: "the answer is over \(largestReply >> 20) MB", isTooLarge: true)
    }
    guard code == CURLE_OK else {
      let cause = String(cString: curl.describe(code))
      throw Failure(description: cause.prefix(1).lowercased() + cause.dropFirst())
    }
    var reply = transfer.reply.withLock { $0 }
    reply.status = curl_get_status(curl.getInfo, handle)
    return reply
  }
}

/// What libcurl's callbacks share with a call.
private final class Transfer: Sendable {
  typealias Sink = @convention(c) (UnsafeRawPointer, Int, Int, UnsafeRawPointer) -> Int
  typealias Progress = @convention(c) (UnsafeRawPointer, Int64, Int64, Int64, Int64) -> Int32

  struct Download: Sendable {
    let file: OutputFile
    let progress: @Sendable (Int, Int?) -> Void
  }

  /// With one, the body goes to its file.
  let download: Download?
  let written = Atomic(0)
  let writeError = Locked<(any Error)?>(nil)
  let reply = Locked(HTTPCall.Reply(status: 0))
  let isCancelled = Atomic(false)
  let limit: Int

  init(limit: Int, download: Download? = nil) {
    self.limit = limit
    self.download = download
  }

  /// Returns whether there was room for it.
  private func take(_ piece: [UInt8]) -> Bool {
    let total = written.add(piece.count, ordering: .relaxed).newValue
    guard total <= limit else { return false }
    guard let download else {
      reply.withLock { $0.body += piece }
      return true
    }
    do { try download.file.write(piece) } catch {
      writeError.withLock { $0 = error }
      return false
    }
    download.progress(total, reply.withLock { $0.headers["content-length"] }.flatMap { Int($0) })
    return true
  }

  static let takeBody: Sink = { bytes, _, count, transfer in
    Transfer.at(transfer).take(Array(UnsafeRawBufferPointer(start: bytes, count: count)))
      ? count : 0
  }

  static let takeHeader: Sink = { bytes, _, count, transfer in
    let line = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
    let parts = line.split(separator: ":", maxSplits: 1)
    return Transfer.at(transfer).reply.withLock { reply in
      guard parts.count == 2, reply.headers.count < 200 else { return count }
      reply.headers[parts[0].lowercased()] = parts[1].split(whereSeparator: \.isWhitespace).joined(
        separator: " ")
      return count
    }
  }

  static let mustStop: Progress = { transfer, _, _, _, _ in
    Transfer.at(transfer).isCancelled.load(ordering: .relaxed) ? 1 : 0
  }

  private static func at(_ pointer: UnsafeRawPointer) -> Transfer {
    Unmanaged<Transfer>.fromOpaque(pointer).takeUnretainedValue()
  }
}
