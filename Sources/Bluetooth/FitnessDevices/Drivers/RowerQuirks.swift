/// The faults of FTMS rowers that only the advertised name gives away.
struct RowerQuirks: OptionSet {
  let rawValue: UInt8

  /// The stroke rate is in whole strokes a minute, not halves.
  static let wholeStrokeRate = Self(rawValue: 1 << 0)
  /// The distance is of no use, so the speed is summed.
  static let uselessDistance = Self(rawValue: 1 << 1)
  /// Of the three energy figures, only the one for an hour is sent.
  static let hourlyEnergyOnly = Self(rawValue: 1 << 2)

  private static let byName: [(prefix: String, quirks: Self)] = [
    ("WHIPR", .wholeStrokeRate),
    ("KS-WLT", .wholeStrokeRate),
    ("ICONSOLE+", .uselessDistance),
    ("FS-", .uselessDistance),  // FitShow
    ("KAYAKPRO", .hourlyEnergyOnly),
    ("KP", .hourlyEnergyOnly),
  ]

  /// The packet as the specification would have it.
  func mend(_ bytes: [UInt8]) -> [UInt8] {
    guard contains(.hourlyEnergyOnly), bytes.count == 16, bytes.starts(with: [0x2C, 0x09]) else {
      return bytes
    }
    var mended = bytes
    mended.insert(0xFF, at: 14)
    mended.insert(contentsOf: [0xFF, 0xFF], at: 12)
    return mended
  }
}

extension RowerQuirks {
  init(name: String) {
    self.init(Self.byName.filter { name.uppercased().hasPrefix($0.prefix) }.map(\.quirks))
  }
}
