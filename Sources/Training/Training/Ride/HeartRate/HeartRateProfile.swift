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
