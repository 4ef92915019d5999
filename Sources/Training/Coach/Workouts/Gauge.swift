import Training
import WatthouseBasics

/// What an athlete's targets are told in, with the threshold that they are shares of.
package struct Gauge: Hashable, Sendable {
  package enum Kind: String, Codable, JSONChoice {
    case power, pace
    case heartRate = "heart_rate"

    /// Whose FTP and rides it uses.
    package var sport: Sport { self == .pace ? .rowing : .cycling }
  }

  package let kind: Kind
  /// In watts, or for heart rate in beats a minute.
  package let threshold: Int

  package init(_ kind: Kind, threshold: Double) {
    self.kind = kind
    self.threshold = Int(saturating: threshold).clamped(
      to: kind == .heartRate ? 50...230 : 20...2000)
  }

  /// Percent of threshold power, and the percent of threshold heart rate that it settles at.
  private static let heartRates: [(power: Double, heart: Double)] = [
    (0, 40), (50, 70), (65, 80), (75, 85), (83, 91), (88, 94), (100, 100), (115, 104), (150, 110),
  ]

  private static func interpolate(_ value: Double, in points: [(Double, Double)]) -> Double {
    let above = max(1, points.firstIndex { $0.0 > value } ?? points.count - 1)
    let (low, high) = (points[above - 1], points[above])
    return low.1 + (high.1 - low.1) * ((value - low.0) / (high.0 - low.0)).clamped(to: 0...1)
  }

  /// The effort, in percent of threshold power, that a power or a heart rate stands for.
  package func percent(of value: Double) -> Double {
    let percent = 100 * value / Double(threshold)
    guard kind == .heartRate else { return percent }
    return Self.interpolate(percent, in: Self.heartRates.map { ($0.heart, $0.power) })
  }

  /// Turns the time at each power or heart rate into the time at each effort. Where the sensor
  /// dropped out, that part of the `seconds` is taken to be like the rest, and not to be a failure.
  package func efforts(in values: Histogram, over seconds: Int) -> Histogram {
    let (whole, known) = (max(seconds, values.seconds), max(1, values.seconds))
    var before = 0
    let bands = values.bands.map { band -> Histogram.Band in
      defer { before += band.seconds }
      return .init(
        value: Int(percent(of: Double(band.value)) + 0.001),
        seconds: (before + band.seconds) * whole / known - before * whole / known)
    }
    return Histogram(bands: bands)
  }

  func target(percent: Int) -> Workout.Target {
    let share = Double(percent) / 100
    switch kind {
    case .power: return .init(share, .ftp)
    case .pace:
      let speed = Ergometer.speed(at: Power(watts: share * Double(threshold)))
      return .init(max(50, (1000 / speed.metresPerSecond).rounded() / 2), .pace)
    case .heartRate:
      let heart = Self.interpolate(
        Double(percent), in: Self.heartRates.map { ($0.power, $0.heart) })
      let bpm = (heart * Double(threshold) / 100).rounded().clamped(to: 40...240)
      let margin = percent < TrainingZone.tempo.floor ? 7.0 : 4
      return .init(between: bpm - margin, and: bpm + margin, .beatsPerMinute)
    }
  }

  /// The share of threshold that a planned heart rate stands for. None tells of more than VO2 max.
  package func fraction(ofHeartRate bpm: Double) -> Double { min(1.2, percent(of: bpm) / 100) }

  /// The share of threshold that a target asks, once it is in whole beats or half seconds.
  func fraction(ofTargetFor percent: Int) -> Double {
    guard kind != .power else { return Double(percent) / 100 }
    let (target, ftp) = (target(percent: percent), Power(watts: Double(threshold)))
    let ofPace = target.power(at: 0, ftp: ftp).map { $0.watts / ftp.watts }
    return (ofPace ?? fraction(ofHeartRate: target.start)).rounded(places: 3)
  }

  /// The cadence or the stroke rate for a piece. Easy riding is left to the rider.
  func rate(of piece: Piece) -> ClosedRange<Double>? {
    switch (kind, piece.rate) {
    case (.heartRate, _): return nil
    case (.power, .low): return 60...70
    case (.power, .high): return 100...110
    case (.power, .usual):
      return piece.percent < 76 ? nil : piece.percent < 106 ? 85...95 : 95...105
    case (.pace, _):
      let steps = [68, 80, 88, 95, 103, 110, 121].count { piece.percent >= $0 }
      let least = Double(18 + 2 * steps + (piece.rate == .high ? 4 : piece.rate == .low ? -2 : 0))
      return least...least + 2
    }
  }

  /// An effort in the athlete's own figures: "245 W", "2:05.5 /500 m" or "158 bpm".
  package func words(percent: Int) -> String {
    let value = target(percent: percent).start
    switch kind {
    case .power: return "\(Int(saturating: value * Double(threshold))) W"
    case .heartRate: return "\(Int(value)) bpm"
    case .pace:
      let whole = Int(value)
      let seconds = (whole % 60 < 10 ? "0" : "") + "\(whole % 60)"
      return "\(whole / 60):\(seconds)\(value > Double(whole) ? ".5" : "") /500 m"
    }
  }
}
