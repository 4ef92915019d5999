import WatthouseCZlib

/// Packs bytes with DEFLATE, a piece at a time.
package final class Deflater {
  // zlib keeps the stream's address, so it must not move.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

  /// Packs all of the data at once.
  package static func pack(_ bytes: [UInt8], as format: Inflater.Format) -> [UInt8] {
    Deflater(format).feed(bytes, isLast: true)
  }

  package init(_ format: Inflater.Format) {
    stream.initialize(to: z_stream())
    deflateInit2_(
      stream, Z_BEST_SPEED, Z_DEFLATED, format.rawValue, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
      Int32(MemoryLayout<z_stream>.size))
  }

  deinit {
    deflateEnd(stream)
    stream.deallocate()
  }

  /// Takes the next bytes, and returns the packed bytes that are ready.
  package func feed(_ bytes: [UInt8], isLast: Bool) -> [UInt8] {
    var (rest, output) = (bytes[...], [UInt8]())
    repeat {
      output += rest.process(through: stream) { deflate(stream, isLast ? Z_FINISH : Z_NO_FLUSH) }
    } while stream.pointee.avail_out == 0
    return output
  }
}
