extension Array {
  /// The index of the first element whose key is not below `value`, or `count`. The keys rise.
  package func firstIndex<Key: Comparable>(reaching value: Key, by key: (Element) -> Key) -> Int {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if key(self[middle]) < value { low = middle + 1 } else { high = middle }
    }
    return low
  }
}

extension [Double] {
  /// The value between two elements, on a straight line. Beyond an end it is that end's.
  func interpolated(at index: Double) -> Double {
    let index = index.clamped(to: 0...Double(count - 1))
    let before = Int(index)
    let after = Swift.min(before + 1, count - 1)
    return self[before] + (self[after] - self[before]) * (index - Double(before))
  }

  /// The reverse of ``interpolated(at:)``, for rising values.
  func fractionalIndex(of value: Double) -> Double {
    let after = firstIndex(reaching: value) { $0 }
    guard after > 0 else { return 0 }
    guard after < count else { return Double(count - 1) }
    return Double(after) - (self[after] - value) / (self[after] - self[after - 1])
  }
}
