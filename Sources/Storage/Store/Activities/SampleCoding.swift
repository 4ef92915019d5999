import Training

/// The stored form of a run of samples, at about 15 bytes each.
///
/// All numbers are zigzag varints. A sample is its step in seconds, a mask of the fields that it
/// has, each such field's change in fixed point, and, if the mask says so, a count and that many
/// changes in beat interval. ``SampleChannel`` gives each field's place and step.
enum SampleCoding {
  struct Damage: Error {}

  /// Field 0 is the lap, and these are the fields from 1 on.
  private static let channels = SampleChannel.all.sorted { $0.storedField < $1.storedField }
  private static let hasBeats: Int64 = 1

  static func encode(_ samples: some Sequence<Sample>) -> [UInt8] {
    let channels = channels
    var bytes: [UInt8] = []
    var previous = [Int64](repeating: 0, count: channels.count + 1)
    var changes = previous
    var (second, beat) = (Int64(0), Int64(0))
    for sample in samples {
      var mask = sample.rrMilliseconds.isEmpty ? 0 : hasBeats
      for field in previous.indices {
        var fixed = Int64(sample.lap)
        if field > 0 {
          guard let value = sample[channels[field - 1]], value.isFinite else { continue }
          fixed = Int64(saturating: value * channels[field - 1].storedSteps)
        }
        changes[field] = fixed &- previous[field]
        previous[field] = fixed
        mask |= 2 << field
      }
      append(Int64(sample.second) &- second, to: &bytes)
      second = Int64(sample.second)
      append(mask, to: &bytes)
      for field in changes.indices where mask & (2 << field) != 0 {
        append(changes[field], to: &bytes)
      }
      guard mask & hasBeats != 0 else { continue }
      append(Int64(sample.rrMilliseconds.count), to: &bytes)
      for interval in sample.rrMilliseconds {
        append(Int64(interval) - beat, to: &bytes)
        beat = Int64(interval)
      }
    }
    return bytes
  }

  /// Appends those samples that are later than the last of `samples`, so that runs may overlap.
  static func decode(_ bytes: [UInt8], onto samples: inout [Sample]) throws(Damage) {
    var offset = 0
    func next() throws(Damage) -> Int64 {
      var (value, shift) = (UInt64(0), UInt64(0))
      while offset < bytes.count, shift < 64 {
        let byte = bytes[offset]
        offset += 1
        value |= UInt64(byte & 0x7F) << shift
        if byte < 0x80 { return Int64(value >> 1) ^ -Int64(value & 1) }
        shift += 7
      }
      throw Damage()
    }

    let channels = channels
    var values = [Int64](repeating: 0, count: channels.count + 1)
    var (second, beat) = (Int64(0), Int64(0))
    while offset < bytes.count {
      second &+= try next()
      var sample = Sample(second: Int(truncatingIfNeeded: second))
      let mask = try next()
      guard mask >> (values.count + 1) == 0 else { throw Damage() }
      for field in values.indices where mask & (2 << field) != 0 {
        values[field] &+= try next()
        if field == 0 {
          sample.lap = Int(truncatingIfNeeded: values[0])
        } else {
          sample[channels[field - 1]] = Double(values[field]) / channels[field - 1].storedSteps
        }
      }
      if mask & hasBeats != 0 {
        for _ in 0..<max(0, try next()) {
          beat &+= try next()
          sample.rrMilliseconds.append(UInt16(truncatingIfNeeded: beat))
        }
      }
      if samples.last.map({ $0.second < sample.second }) ?? true { samples.append(sample) }
    }
  }

  private static func append(_ number: Int64, to bytes: inout [UInt8]) {
    var rest = UInt64(bitPattern: (number << 1) ^ (number >> 63))
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }
}
