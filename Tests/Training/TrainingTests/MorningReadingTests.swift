import Testing
import Training

@Suite struct MorningReadingTests {
  /// Half a minute of settling at 80 bpm, and then a beat a second, 40 ms apart in turn.
  private func samples(_ change: (inout Sample) -> Void = { _ in }) -> [Sample] {
    (0..<120).map { second in
      var sample = Sample(second: second)
      sample.heartRateBpm = second < 30 ? 80 : 60
      sample.rrMilliseconds = [second < 30 ? 750 : second % 2 == 0 ? 980 : 1020]
      change(&sample)
      return sample
    }
  }

  @Test func leavesOutTheSettling() {
    let reading = MorningReading(samples: samples())
    #expect(reading == MorningReading(restingBpm: 60, rmssdMs: 40, isDoubtful: false))
  }

  @Test func isDoubtfulWithManyMissedBeats() {
    let missed = samples { if $0.second % 10 == 0 { $0.rrMilliseconds = [1990] } }
    #expect(MorningReading(samples: missed) == .init(restingBpm: 60, rmssdMs: 40, isDoubtful: true))
  }

  @Test func needsAMinuteOfEach() {
    let fewBeats = samples { if $0.second < 70 { $0.rrMilliseconds = [] } }
    let lost = samples { if $0.second > 80 { $0.heartRateBpm = nil } }
    #expect(
      MorningReading(samples: fewBeats) == .init(restingBpm: 60, rmssdMs: nil, isDoubtful: false))
    #expect(MorningReading(samples: lost) == nil)
    #expect(MorningReading(samples: Array(samples().prefix(119))) == nil)
  }
}
