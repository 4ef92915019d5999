import Glibc

/// Keeps a long-running process small after work that needs a lot of memory for a moment. Swift's
/// Glibc module lacks these functions, so they are looked up by name.
enum Heap {
  /// Hands large blocks back to the system as soon as they are freed. Left alone, glibc comes to
  /// keep blocks of up to 32 MB, in each thread's arena.
  static func keepNoLargeBlocks() {
    guard let mallopt = dlsym(nil, "mallopt") else { return }
    let mmapThreshold: Int32 = -3
    _ = unsafeBitCast(mallopt, to: (@convention(c) (Int32, Int32) -> Int32).self)(
      mmapThreshold, 256 << 10)
  }

  /// Hands back the pages that small blocks have left empty.
  static func trim() {
    guard let trim = dlsym(nil, "malloc_trim") else { return }
    _ = unsafeBitCast(trim, to: (@convention(c) (Int) -> Int32).self)(0)
  }
}
