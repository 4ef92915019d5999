import WatthouseBasics

/// How hard an effort was for an athlete. An hour at threshold has intensity 1 and load 100.
package struct TrainingLoad: Hashable, Sendable {
  /// What a load was worked out from.
  package enum Kind: String, JSONChoice {
    case power
    case heartRate = "heart_rate"
    case effort
  }

  package let kind: Kind
  package let intensity: Double
  package let load: Double

  /// `seconds` leaves out pauses.
  package init?(weightedWatts: Double?, seconds: Int, ftp: Power?) {
    guard let weightedWatts, let ftp, ftp.watts > 0 else { return nil }
    self.init(.power, intensity: weightedWatts / ftp.watts, seconds: seconds)
  }

  /// By a convention that puts an effort of 10 at threshold, and one of 1 at half of it.
  package init(perceivedEffort: Int, seconds: Int) {
    self.init(.effort, intensity: 0.45 + 0.055 * Double(perceivedEffort), seconds: seconds)
  }

  init(_ kind: Kind, intensity: Double, seconds: Int) {
    self.kind = kind
    self.intensity = intensity
    load = Double(seconds) / 3600 * intensity * intensity * 100
  }
}
