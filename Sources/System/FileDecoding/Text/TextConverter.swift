#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Converts text from one encoding to UTF-8, with the C library's iconv.
final class TextConverter {
  /// Where a conversion stopped.
  enum End { case whole, insideCharacter, invalidByte }

  private static let room = 1 << 14
  private let handle: iconv_t
  private let buffer: UnsafeMutablePointer<CChar>

  /// Fails if the system does not know the encoding.
  init?(from encoding: String) {
    guard let handle = iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1 else {
      return nil
    }
    self.handle = handle
    buffer = .allocate(capacity: Self.room)
  }

  deinit {
    iconv_close(handle)
    buffer.deallocate()
  }

  /// Moves as much of `bytes` as is valid to the end of `text`.
  func convert(_ bytes: inout ArraySlice<UInt8>, into text: inout [UInt8]) -> End {
    var (left, code) = (bytes.count, E2BIG)
    bytes.withUnsafeBytes { input in
      var source = UnsafeMutablePointer(
        mutating: input.baseAddress?.assumingMemoryBound(to: CChar.self))
      while code == E2BIG {
        var (target, free) = (Optional(buffer), Self.room)
        code = left > 0 && iconv(handle, &source, &left, &target, &free) == -1 ? errno : 0
        // Some encodings hold a letter back until they know whether an accent follows it.
        if code == 0 { iconv(handle, nil, nil, &target, &free) }
        text += UnsafeRawBufferPointer(start: buffer, count: Self.room - free)
      }
    }
    bytes = bytes.suffix(left)
    return code == 0 ? .whole : code == EINVAL ? .insideCharacter : .invalidByte
  }
}
