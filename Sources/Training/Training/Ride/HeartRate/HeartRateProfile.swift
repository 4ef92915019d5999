import WatthouseBasics

/// What turns an athlete's heart rate into zones, energy and load during a ride.
package struct HeartRateProfile: Hashable, Codable, Sendable {
  package let model: HeartRateModel
  package let zones: Zones

  package init(model: HeartRateModel, zones: Zones) { (self.model, self.zones) = (model, zones) }
}

/// The running figures of a ride that goes by heart rate. They are the history's, second by second.
struct HeartRateTotals: Hashable, Codable, Sendable {
  private(set) var zoneSeconds: [Int] = []
  private(set) var kilocalories = 0.0
  private(set) var load = 0.0
  private(set) var highestBpm: Double?

  mutating func add(bpm: Double, of profile: HeartRateProfile, mass: Mass) {
    let (second, zone) = (
      Histogram(bands: [.init(value: Int(saturating: bpm), seconds: 1)]),
      profile.zones.index(of: bpm)
    )
    while zoneSeconds.count <= zone { zoneSeconds.append(0) }
    zoneSeconds[zone] += 1
    kilocalories += profile.model.kilocalories(of: second, mass: mass) ?? 0
    load += profile.model.load(of: second)?.load ?? 0
    highestBpm = max(highestBpm ?? bpm, bpm)
  }
}

extension Workout.Target {
  /// For a heart rate, the share of FTP that lies at the same place in the same zone.
  package func fractionInSameZone(at share: Double, for model: HeartRateModel) -> Double? {
    guard unit.isHeartRate else { return nil }
    let scale =
      unit == .beatsPerMinute
      ? 1 : unit == .maximumHeartRate ? model.maximumBpm : model.thresholdBpm
    let rate = (value(at: share) * scale / model.thresholdBpm).clamped(to: 0.5...1.11)
    let rates = [0.5, 0.68, 0.83, 0.94, 1.05, 1.11]
    let fractions = [0.3, 0.55, 0.75, 0.9, 1.05, 1.2]
    let top = max(1, rates.firstIndex { rate <= $0 } ?? 0)
    let within = (rate - rates[top - 1]) / (rates[top] - rates[top - 1])
    return fractions[top - 1] + within * (fractions[top] - fractions[top - 1])
  }
}
