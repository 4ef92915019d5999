import Testing
import WatthouseTestSupport

@testable import Training

@Suite struct EffortTests {
  private func steady(_ bpm: Int, seconds: Int = 3600) -> Histogram {
    Histogram(bands: [.init(value: bpm, seconds: seconds)])
  }

  @Test(arguments: [(Sex.male, 1032.0), (.female, 672), (.other, 852)])
  func energyFollowsKeytel(sex: Sex, kilocalories: Double) {
    let model = HeartRateModel(threshold: nil, maximum: nil, resting: nil, years: 40, sex: sex)
    let energy = model.kilocalories(of: steady(165), mass: Mass(kilograms: 75))
    #expect(energy?.rounded() == kilocalories)
  }

  @Test func loadAndEnergyNeverFallAsHeartRateRises() {
    var random = SeededRandom(seed: 14)
    for _ in 0..<200 {
      func rate(_ range: ClosedRange<Int>) -> HeartRate? {
        random.int(0...2) == 0 ? nil : HeartRate(beatsPerMinute: Double(random.int(range)))
      }
      let model = HeartRateModel(
        threshold: rate(50...250), maximum: rate(50...250), resting: rate(25...120),
        years: Double(random.int(0...2000)), sex: Sex.allCases.randomElement(using: &random))
      let mass = Mass(kilograms: Double(random.int(10...400)))
      let rates = stride(from: 1, through: 300, by: 13).map { steady($0) }
      for values in [
        rates.map { model.load(of: $0)?.load ?? .nan },
        rates.map { model.kilocalories(of: $0, mass: mass) ?? .nan },
      ] {
        #expect(values.allSatisfy { $0.isFinite && $0 >= 0 } && values == values.sorted())
      }
    }
  }

  /// Each session is a warm-up of 15 minutes, and then repeats of work and rest, in % of FTP.
  @Test(arguments: [
    (1, 2700, 50, 0, "Recovery"), (1, 2700, 68, 0, "Endurance"), (3, 900, 85, 300, "Tempo"),
    (2, 1200, 97, 300, "Threshold"), (5, 180, 113, 180, "VO2 max"), (20, 30, 118, 30, "VO2 max"),
    (8, 60, 135, 180, "Anaerobic"), (8, 15, 200, 285, "Sprint"),
  ])
  func aSessionIsNamedByItsHardWork(repeats: Int, work: Int, percent: Int, rest: Int, name: String)
  {
    let set = Array(repeating: Double(percent), count: work) + Array(repeating: 50, count: rest)
    let power = Series(
      values: Array(repeating: 55, count: 900) + (0..<repeats).flatMap { _ in set })
    let profile = EffortProfile(samples: [], power: power, heartRate: Series(values: []))
    let zones = Zones.power(ftp: Power(watts: 100))
    let zone = zones.hardWork(in: profile.sustainedPower, isOutdoors: false)
    #expect(zone.map { zones.names[$0] } == name)
  }

  @Test(
    arguments: [
      ([100, 101, 99, 101, 100, 102, 100], 0.0), ([100, 110, 108, 120, 90, 95], 25),
    ] as [([Double], Double)])
  func ascentLeavesOutAWaveringHeight(heights: [Double], ascent: Double) {
    let samples = heights.enumerated().map { second, height in
      var sample = Sample(second: second)
      sample.altitudeMetres = height
      return sample
    }
    #expect(ActivitySummary(Activity(start: 0, samples: samples)).ascentMetres == ascent)
  }
}
