import Training

/// The stored form of a run of samples, at about 15 bytes each.
///
/// All numbers are zigzag varints. A sample is its step in seconds, a mask of the fields that it
/// has, each such field's change in fixed point, and, if the mask says so, a count and that many
/// changes in beat interval. A new field takes the next bit of the mask.
enum SampleCoding {
  struct Damage: Error {}

  /// Units per stored step: lap, watts, target, cadence, pulse, speed, distance, altitude, grade,
  /// balance, latitude and longitude.
  private static let scales: [Double] = [
    1, 100, 100, 100, 100, 1000, 1000, 100, 100, 100, 1e8, 1e8,
  ]
  private static let hasBeats: Int64 = 1

  static func encode(_ samples: some Sequence<Sample>) -> [UInt8] {
    var bytes: [UInt8] = []
    var previous = [Int64](repeating: 0, count: scales.count)
    var changes = previous
    var (second, beat) = (Int64(0), Int64(0))
    for sample in samples {
      var mask = sample.rrMilliseconds.isEmpty ? 0 : hasBeats
      for field in scales.indices {
        guard let value = sample[field: field], value.isFinite else { continue }
        let fixed = Int64(saturating: value * scales[field])
        changes[field] = fixed &- previous[field]
        previous[field] = fixed
        mask |= 2 << field
      }
      append(Int64(sample.second) &- second, to: &bytes)
      second = Int64(sample.second)
      append(mask, to: &bytes)
      for field in scales.indices where mask & (2 << field) != 0 {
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

    var values = [Int64](repeating: 0, count: scales.count)
    var (second, beat) = (Int64(0), Int64(0))
    while offset < bytes.count {
      second &+= try next()
      var sample = Sample(second: Int(truncatingIfNeeded: second))
      let mask = try next()
      guard mask >> (scales.count + 1) == 0 else { throw Damage() }
      for field in scales.indices where mask & (2 << field) != 0 {
        values[field] &+= try next()
        sample[field: field] = Double(values[field]) / scales[field]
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

extension Sample {
  /// The fields in the order of `SampleCoding.scales`.
  fileprivate subscript(field field: Int) -> Double? {
    get {
      switch field {
      case 0: Double(lap)
      case 1: watts
      case 2: targetWatts
      case 3: cadenceRpm
      case 4: heartRateBpm
      case 5: metresPerSecond
      case 6: distanceMetres
      case 7: altitudeMetres
      case 8: gradePercent
      case 9: balancePercent
      case 10: position?.latitude
      default: position?.longitude
      }
    }
    set {
      switch field {
      case 0: lap = Int(saturating: newValue ?? 0)
      case 1: watts = newValue
      case 2: targetWatts = newValue
      case 3: cadenceRpm = newValue
      case 4: heartRateBpm = newValue
      case 5: metresPerSecond = newValue
      case 6: distanceMetres = newValue
      case 7: altitudeMetres = newValue
      case 8: gradePercent = newValue
      case 9: balancePercent = newValue
      case 10: position = newValue.map { Position(latitude: $0, longitude: 0) }
      default: position?.longitude = newValue ?? 0
      }
    }
  }
}
