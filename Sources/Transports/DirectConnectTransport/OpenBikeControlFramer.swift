/// Parts a TCP stream into OpenBikeControl's messages.
///
/// A message of buttons (type 1) has no length, and its type is also the number of a button. So this
/// takes the likeliest reading that uses all the bytes: no button is 0 or comes twice in a message,
/// and few states are other than 0 or 1. A status (type 2) has three bytes.
package struct OpenBikeControlFramer {
  /// The most that is kept while the rest of a message is awaited.
  private static let limit = 512

  private var pending: [UInt8] = []

  package init() {}

  package mutating func messages(after bytes: [UInt8]) -> [[UInt8]] {
    // A read can begin between two pairs of one message, or after bytes that never made sense.
    let continued: [[UInt8]] = (bytes.first ?? 0) > 2 ? [[1] + bytes] : []
    for reading in [pending + bytes, bytes] + continued {
      guard let messages = Self.split(reading) else { continue }
      pending = []
      return messages
    }
    pending = pending.count + bytes.count <= Self.limit ? pending + bytes : []
    return []
  }

  private static func split(_ bytes: [UInt8]) -> [[UInt8]]? {
    // For each place: where a message from there ends, and the odd states from there on.
    var best = [(end: Int, oddStates: Int)?](repeating: nil, count: bytes.count + 1)
    best[bytes.count] = (bytes.count, 0)
    for start in bytes.indices.reversed() {
      for (end, oddStates) in ends(from: start, in: bytes) {
        guard let rest = best[end], oddStates + rest.oddStates < best[start]?.oddStates ?? .max
        else { continue }
        best[start] = (end, oddStates + rest.oddStates)
      }
    }
    var (messages, start): ([[UInt8]], Int) = ([], 0)
    while start < bytes.count {
      guard let end = best[start]?.end else { return nil }
      messages.append(Array(bytes[start..<end]))
      start = end
    }
    return messages
  }

  /// Each place where a message that starts here could end, the nearest first.
  private static func ends(from start: Int, in bytes: [UInt8]) -> [(end: Int, oddStates: Int)] {
    if bytes[start] == 2, start + 3 <= bytes.count, bytes[start + 2] <= 1 {
      return [(start + 3, 0)]
    }
    guard bytes[start] == 1 else { return [] }
    var (ends, seen, oddStates): ([(Int, Int)], Set<UInt8>, Int) = ([], [0], 0)
    for place in stride(from: start + 1, to: bytes.count - 1, by: 2) {
      guard seen.insert(bytes[place]).inserted else { break }
      if bytes[place + 1] > 1 { oddStates += 1 }
      ends.append((place + 2, oddStates))
    }
    return ends
  }
}
