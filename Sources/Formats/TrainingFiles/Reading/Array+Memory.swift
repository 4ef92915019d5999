import Glibc

extension Array {
  /// Asks the kernel for the pages of the next reserved elements in one call, which costs about half as
  /// much as a fault for each. It is only a hint: kernels before 5.14 ignore it.
  func prepareMemory(forNext wanted: Int) {
    let (stride, page) = (MemoryLayout<Element>.stride, Int(getpagesize()))
    let populateForWriting: Int32 = 23
    withUnsafeBytes { used in
      let start = Int(bitPattern: used.baseAddress) + used.count
      let end = start + Swift.min(wanted, capacity - count) * stride
      let first = start / page * page
      madvise(UnsafeMutableRawPointer(bitPattern: first), end - first, populateForWriting)
    }
  }
}
