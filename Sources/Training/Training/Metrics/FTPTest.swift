import WatthouseBasics

/// What a test of FTP found.
package struct FTPTest: Hashable, Codable, Sendable {
  package enum Kind: String, Codable, JSONChoice {
    case ramp
    case twentyMinutes = "twenty_minutes"
  }

  package var kind: Kind
  package var ftp: Power
  /// Whether the athlete has taken it as their FTP.
  package var isAccepted: Bool

  package init(_ kind: Kind, ftp: Power, isAccepted: Bool = false) {
    (self.kind, self.ftp, self.isAccepted) = (kind, ftp, isAccepted)
  }

  /// 95% of the best twenty minutes that were ridden with no target. It fails if the rider gave up,
  /// or if the power is unknown for over a minute of them.
  package init?(twentyMinutesIn samples: [Sample]) {
    let efforts = samples.split { $0.targetWatts != nil }.compactMap { stretch -> Double? in
      let power = Series(.power, of: samples, in: stretch.startIndex..<stretch.endIndex)
      let seconds = stretch.indices.reduce(0) { $0 + samples.heldSeconds(at: $1) }
      guard seconds >= 1195, power.values.count >= 1140 else { return nil }
      return power.bestEfforts(of: [min(1200, power.values.count)]).first?.watts
    }
    guard let best = efforts.max(), best > 0 else { return nil }
    self.init(.twentyMinutes, ftp: Power(watts: (0.95 * best).rounded()))
  }
}
