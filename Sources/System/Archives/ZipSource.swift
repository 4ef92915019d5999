import WatthouseCZip

/// Lets libzip read an open file, up to a number of bytes.
final class ZipSource {
  /// The bytes that may still be read. It is negative once a read was refused.
  var bytesLeft: Int
  private let libzip: zip_library
  private let file: InputFile
  private var offset = 0

  init(_ file: InputFile, bytesLeft: Int, libzip: zip_library) {
    self.file = file
    self.bytesLeft = bytesLeft
    self.libzip = libzip
  }

  /// The archive, or `nil` if libzip refuses it. Discard it before this source goes.
  func openArchive() -> OpaquePointer? {
    let callback: zip_source_callback = { source, data, length, command in
      Unmanaged<ZipSource>.fromOpaque(source!).takeUnretainedValue()
        .answer(command, data: data, length: length)
    }
    var error = zip_error_t()
    defer { libzip.error_fini(&error) }
    let pointer = Unmanaged.passUnretained(self).toOpaque()
    guard let source = libzip.source_function_create(callback, pointer, &error) else { return nil }
    let archive = libzip.open_from_source(source, ZIP_RDONLY, &error)
    if archive == nil { libzip.source_free(source) }
    return archive
  }

  /// See `man zip_source_function`. A result of -1 is a failure.
  private func answer(_ command: zip_source_cmd_t, data: UnsafeMutableRawPointer?, length: UInt64)
    -> Int64
  {
    switch command {
    case ZIP_SOURCE_SUPPORTS: return zip_seekable_commands
    case ZIP_SOURCE_OPEN: offset = 0
    case ZIP_SOURCE_TELL: return Int64(offset)
    case ZIP_SOURCE_SEEK:
      let target = libzip.source_seek_compute_offset(
        UInt64(offset), UInt64(file.size), data!, length, nil)
      guard target >= 0 else { return -1 }
      offset = Int(target)
    case ZIP_SOURCE_READ:
      let count = min(Int(clamping: length), file.size - offset)
      bytesLeft -= count
      guard bytesLeft >= 0, let bytes = try? file.read(at: offset, count: count) else { return -1 }
      data?.copyMemory(from: bytes, byteCount: bytes.count)
      offset += bytes.count
      return Int64(bytes.count)
    case ZIP_SOURCE_STAT:
      let status = data!.assumingMemoryBound(to: zip_stat_t.self)
      status.pointee.size = UInt64(file.size)
      status.pointee.valid |= UInt64(ZIP_STAT_SIZE)
      return Int64(MemoryLayout<zip_stat_t>.size)
    case ZIP_SOURCE_ERROR:
      var error = zip_error_t(zip_err: ZIP_ER_READ, sys_err: 0, str: nil)
      return libzip.error_to_data(&error, data!, length)
    default: break
    }
    return 0
  }
}
