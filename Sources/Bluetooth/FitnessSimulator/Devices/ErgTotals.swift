import FitnessProfiles

/// What a simulated monitor has counted.
struct ErgTotals: Sendable {
  var seconds = 0.0
  var metres = 0.0
  var joules = 0.0
  var strokes = 0

  var watts: UInt16 { UInt16(saturating: joules / seconds) }
  var pace: Double { 500 * seconds / metres }
  var strokesPerMinute: UInt8 { UInt8(saturating: Double(strokes) * 60 / seconds) }
  /// Four times the work, and 300 kcal an hour for the rest of the body.
  var energy: Double { joules * 4 / 4184 + seconds / 12 }
  var kilocalories: UInt16 { UInt16(saturating: energy.rounded(.down)) }
  var centiseconds: UInt32 { UInt32(saturating: seconds * 100) }
  var decimetres: UInt32 { UInt32(saturating: metres * 10) }

  /// In the unit of a length of this kind.
  func amount(of kind: PM5.LengthKind) -> Double {
    kind == .time ? seconds * 100 : kind == .calories ? energy : metres
  }

  /// Adds a share of some more work, without its strokes.
  mutating func add(_ more: Self, share: Double = 1) {
    seconds += more.seconds * share
    metres += more.metres * share
    joules += more.joules * share
  }

  static func - (end: Self, start: Self) -> Self {
    Self(
      seconds: end.seconds - start.seconds, metres: end.metres - start.metres,
      joules: end.joules - start.joules, strokes: end.strokes - start.strokes)
  }
}
