import Glibc
import WatthouseCMicroHTTPD

/// A connection of libmicrohttpd's.
///
/// It is `@unchecked` since other threads only ever resume it, which the library allows, and the
/// library keeps a connection alive while it is suspended.
struct Connection: @unchecked Sendable {
  private final class Feed {
    let stream: EventStream
    let connection: Connection

    init(_ stream: EventStream, to connection: Connection) {
      self.stream = stream
      self.connection = connection
    }

    func fill(_ buffer: UnsafeMutableRawPointer, limit: Int) -> Int {
      let bytes = stream.read(limit: limit) { [connection] in
        connection.suspend()
        return { connection.resume() }
      }
      guard let bytes else { return mhd_end_of_stream }
      UnsafeMutableRawBufferPointer(start: buffer, count: limit).copyBytes(from: bytes)
      return bytes.count
    }
  }

  private let handle: OpaquePointer

  init(_ handle: OpaquePointer) { self.handle = handle }

  func suspend() { library.suspend_connection(handle) }
  func resume() { library.resume_connection(handle) }

  var headers: [String: String] {
    var headers: [String: String] = [:]
    withUnsafeMutablePointer(to: &headers) { headers in
      _ = library.get_connection_values(
        handle, .HEADER_KIND,
        { headers, _, name, value in
          guard let headers, let name, let value else { return MHD_Result.YES }
          let table = headers.assumingMemoryBound(to: [String: String].self)
          table.pointee[String(cString: name).lowercased()] = String(cString: value)
          return MHD_Result.YES
        }, headers)
    }
    return headers
  }

  func send(_ response: Response) -> Bool {
    guard let message = message(for: response.body) else { return false }
    defer { library.destroy_response(message) }
    // The library refuses a header with a line break in it.
    for (name, value) in response.headers { _ = library.add_response_header(message, name, value) }
    return library.queue_response(handle, UInt32(response.status), message) == MHD_Result.YES
  }

  private func message(for body: Response.Body) -> OpaquePointer? {
    switch body {
    case .bytes(let bytes):
      return bytes.withUnsafeBytes {
        library.create_response_from_buffer(
          $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
      }
    case .file(let file):
      return library.create_response_from_fd64(UInt64(file.size), dup(file.descriptor))
    case .stream(let stream):
      // Or the kernel would hold megabytes for each client that never reads.
      setOption(mhd_socket(library, handle), SO_SNDBUF, to: 1 << 16)
      return library.create_response_from_callback(
        .max, 4096,
        { feed, _, buffer, limit in
          guard let feed, let buffer else { return mhd_end_of_stream }
          return Unmanaged<Feed>.fromOpaque(feed).takeUnretainedValue().fill(buffer, limit: limit)
        }, Unmanaged.passRetained(Feed(stream, to: self)).toOpaque(),
        { feed in
          if let feed { Unmanaged<Feed>.fromOpaque(feed).release() }
        })
    }
  }
}
