import WatthouseCZlib
import WatthouseFileDecoding

/// Unpacks DEFLATE data a piece at a time, and refuses to give more than a limit.
package final class Inflater {
  /// The wrapping around the data. The values are zlib's window bits.
  package enum Format: Int32 {
    case zlib = 15
    case gzip = 31
  }

  // zlib keeps the stream's address, so it must not move.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  private let format: Format
  private let limit: Int
  private var count = 0
  private var hasEnded = false

  /// Unpacks all of the data at once.
  package static func unpack(_ bytes: [UInt8], as format: Format, limit: Int) throws -> [UInt8] {
    let inflater = Inflater(format, limit: limit)
    var output: [UInt8] = []
    try inflater.feed(bytes) { output += $0 }
    try inflater.finish()
    return output
  }

  /// The first piece of what a gzip file holds, from the first bytes of the file.
  package static func start(ofGzip bytes: [UInt8]) -> [UInt8] {
    var start: [UInt8] = []
    try? Inflater(.gzip, limit: .max).feed(bytes) { piece in
      start = piece
      throw CancellationError()
    }
    return start
  }

  package static func isGzip(_ bytes: some Sequence<UInt8>) -> Bool {
    bytes.starts(with: [0x1F, 0x8B, 0x08])
  }

  package init(_ format: Format, limit: Int) {
    self.format = format
    self.limit = limit
    stream.initialize(to: z_stream())
    inflateInit2_(stream, format.rawValue, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// Takes the next packed bytes, and hands over what they unpack to in pieces of up to 64 KiB.
  package func feed(_ bytes: [UInt8], output: ([UInt8]) throws -> Void) throws {
    var rest = bytes[...]
    var isFull = false
    while !rest.isEmpty || isFull {
      if hasEnded {
        // A gzip file may have several members. Anything else after the end is padding.
        guard format == .gzip, rest.first == 0x1F else { return }
        inflateReset(stream)
      }
      var status = Z_OK
      let piece = rest.process(through: stream) { status = inflate(stream, Z_NO_FLUSH) }
      guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(status) else {
        throw FileError("its compressed data is damaged")
      }
      hasEnded = status == Z_STREAM_END
      isFull = !hasEnded && stream.pointee.avail_out == 0
      count += piece.count
      guard count <= limit else { throw FileError("it unpacks to more than \(limit.byteSize)") }
      try output(piece)
    }
  }

  /// Says that the packed bytes have ended. Throws if the data has not.
  package func finish() throws {
    guard hasEnded else { throw FileError("its compressed data is cut short") }
  }
}

extension ArraySlice<UInt8> {
  /// Runs one step of zlib on these bytes, drops those that it used, and returns what it gave.
  mutating func process(through stream: UnsafeMutablePointer<z_stream>, _ step: () -> Void)
    -> [UInt8]
  {
    let (offered, room) = (Swift.min(count, 1 << 30), 1 << 16)
    let piece = withUnsafeBufferPointer { input in
      [UInt8](unsafeUninitializedCapacity: room) { output, written in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = uInt(offered)
        stream.pointee.next_out = output.baseAddress
        stream.pointee.avail_out = uInt(room)
        step()
        written = room - Int(stream.pointee.avail_out)
      }
    }
    self = dropFirst(offered - Int(stream.pointee.avail_in))
    return piece
  }
}

extension Int {
  /// A number of bytes for a message, rounded down, like `64 MB`.
  package var byteSize: String {
    let units = [(30, "GB"), (20, "MB"), (10, "kB")]
    return units.first { self >> $0.0 > 0 }.map { "\(self >> $0.0) \($0.1)" } ?? "\(self) bytes"
  }
}
