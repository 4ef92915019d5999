import Glibc

extension Array {
  /// Asks the kernel for the pages of the next reserved elements in one call, which costs about half as
  /// much as a fault for each. It is only a hint: kernels before 5.14 ignore it.
  package func prepareMemory(forNext wanted: Int) {
    let (stride, page) = (MemoryLayout<Element>.stride, Int(getpagesize()))
    withUnsafeBytes { used in
      let start = Int(bitPattern: used.baseAddress) + used.count
      let end = start + Swift.min(wanted, capacity - count) * stride
      let first = start / page * page
      madvise(UnsafeMutableRawPointer(bitPattern: first), end - first, MADV_POPULATE_WRITE)
    }
  }
}
