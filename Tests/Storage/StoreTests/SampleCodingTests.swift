import Testing
import Training
import WatthouseTestSupport

@testable import WatthouseStore

@Suite struct SampleCodingTests {
  private func randomSamples(_ random: inout SeededRandom) -> [Sample] {
    var second = 0
    return (0..<50).map { _ in
      func number(_ range: ClosedRange<Int>, per scale: Double) -> Double? {
        random.int(0...3) == 0 ? nil : Double(random.int(range)) / scale
      }
      second += random.int(1...1000)
      var sample = Sample(second: second)
      sample.lap = random.int(0...9)
      sample.watts = number(0...200_000, per: 100)
      sample.targetWatts = number(0...2000, per: 1)
      sample.cadenceRpm = number(0...400, per: 2)
      sample.heartRateBpm = number(0...250, per: 1)
      sample.metresPerSecond = number(0...30000, per: 1000)
      sample.distanceMetres = number(0...90_000_000, per: 100)
      sample.altitudeMetres = number(-4000...80000, per: 10)
      sample.gradePercent = number(-2500...2500, per: 100)
      sample.balancePercent = number(0...200, per: 2)
      sample.position = number(-900_000_000...900_000_000, per: 1e7).map {
        Position(latitude: $0, longitude: -$0)
      }
      sample.rrMilliseconds = (0..<random.int(0...3)).map { _ in UInt16(random.int(0...65535)) }
      return sample
    }
  }

  @Test func keepsEveryField() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<50 {
      let samples = randomSamples(&random)
      var decoded: [Sample] = []
      try SampleCoding.decode(SampleCoding.encode(samples), onto: &decoded)
      #expect(decoded == samples)
    }
  }

  @Test func givesRisingTimesWhateverTheDamage() {
    var random = SeededRandom(seed: 2)
    let bytes = SampleCoding.encode(randomSamples(&random))
    for _ in 0..<500 {
      var decoded: [Sample] = []
      try? SampleCoding.decode(random.damaging(bytes), onto: &decoded)
      #expect(zip(decoded, decoded.dropFirst()).allSatisfy { $0.second < $1.second })
    }
  }

  @Test func storesWhatIsNotANumberAsUnknown() throws {
    var decoded: [Sample] = []
    let samples = [sample(0, watts: .nan), sample(1, watts: 1e300), sample(2)]
    try SampleCoding.decode(SampleCoding.encode(samples), onto: &decoded)
    #expect(decoded[0].watts == nil && decoded[2].watts == 200)
  }
}
