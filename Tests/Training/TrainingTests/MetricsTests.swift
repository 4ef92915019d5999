import Testing
import WatthouseBasics

@testable import Training

/// Samples of steady stretches. A stretch with no power is a pause.
private func ride(_ stretches: [(seconds: Int, watts: Double?)], every step: Int = 1) -> Activity {
  var (samples, clock) = ([Sample](), 0)
  for (seconds, watts) in stretches {
    for second in stride(from: clock, to: clock + seconds, by: step) where watts != nil {
      var sample = Sample(second: second)
      sample.watts = watts
      samples.append(sample)
    }
    clock += seconds
  }
  return Activity(start: 1_704_110_400, samples: samples)
}

private func near(_ value: Double?, _ expected: Double, within: Double = 0.05) -> Bool {
  value.map { abs($0 - expected) <= within } ?? false
}

@Suite struct MetricsTests {
  @Test func sumsUpAnHourOfAlternatingMinutes() {
    let summary = ActivitySummary(ride((0..<60).map { (60, $0 % 2 == 0 ? 300 : 100) }))
    let load = summary.load(ftp: Power(watts: 250))
    #expect([summary.averageWatts, summary.workKilojoules, summary.maxWatts] == [200, 720, 300])
    #expect(near(summary.weightedWatts, 239.1) && near(load?.load, 91.5))
    #expect(near(load?.intensity, 0.956, within: 0.001))
    #expect(summary.json["start"].string == "2024-01-01T12:00:00Z")
    #expect(summary.json["average_heart_rate_bpm"] == .null)
  }

  @Test func leavesPausesOutOfLoadButNotOutOfDuration() {
    let summary = ActivitySummary(ride([(1800, 250), (600, nil), (1800, 250)]))
    #expect([summary.durationSeconds, summary.movingSeconds] == [4199, 3600])
    #expect(near(summary.load(ftp: Power(watts: 250))?.load, 100))
  }

  @Test(arguments: [(1, 18.0), (2, 17.8), (5, 17.2), (6, 3.0)])
  func holdsASampleForUpToFiveSeconds(step: Int, kilojoules: Double) {
    #expect(near(ActivitySummary(ride([(90, 200)], every: step)).workKilojoules, kilojoules))
  }

  @Test func countsCoastingButNotFaultyValues() {
    var activity = ride([(1, 0), (1, 200), (1, 65535), (1, .nan), (1, -5)])
    activity.samples[0].heartRateBpm = 0
    activity.samples[1].heartRateBpm = 120
    let summary = ActivitySummary(activity)
    let figures = [summary.averageWatts, summary.maxWatts, summary.averageHeartRateBpm]
    #expect(figures == [100, 200, 120] && summary.weightedWatts == nil)
  }

  @Test func takesDistanceFromTheBestSource() {
    var activity = ride([(3, 100)])
    for index in 0..<3 { activity.samples[index].metresPerSecond = 10 }
    #expect(ActivitySummary(activity).distanceMetres == 30)
    for index in 0..<3 {
      activity.samples[index].position = Position(latitude: Double(index) / 1000, longitude: 8)
    }
    #expect(near(ActivitySummary(activity).distanceMetres, 222.39))
    for index in 0..<3 { activity.samples[index].distanceMetres = Double(index + 1) * 7 }
    #expect(ActivitySummary(activity).distanceMetres == 21)
    #expect(ActivitySummary(activity, in: 1..<3).distanceMetres == 14)
  }

  @Test func doesNotJoinEffortsAcrossAPause() {
    let samples = ride([(60, 100), (60, 400), (60, nil), (60, 400)]).samples
    let efforts = Series(.power, of: samples).bestEfforts(of: [60, 120, 240, 241])
    #expect(efforts.map(\.watts) == [400, 250, 225])
  }

  @Test func copesWithAPauseOfCenturies() {
    let samples = ride([(1, 300)]).samples + [Sample(second: 1 << 40)]
    let model = CriticalPower(watts: 250, wPrimeJoules: 20000)
    #expect(near(model.balances(over: samples).last, 20000, within: 1))
  }

  @Test func fitsCriticalPower() {
    let efforts = [(5, 900.0), (180, 360), (720, 285)].map(BestEffort.init)
    #expect(CriticalPower(fitting: efforts) == CriticalPower(watts: 260, wPrimeJoules: 18000))
    #expect(CriticalPower(fitting: efforts.dropLast()) == nil)
  }

  @Test func spendsAndRecoversWPrime() {
    let model = CriticalPower(watts: 250, wPrimeJoules: 20000)
    let balances = model.balances(over: ride([(120, 350), (300, 150)]).samples)
    #expect(balances[119] == 8000 && near(balances.last, 17332, within: 1))
  }

  @Test(arguments: [(1, 2.35, 13.31), (7, 15.35, 63.21), (42, 63.21, 99.75)])
  func buildsFitness(days: Int, fitness: Double, fatigue: Double) {
    var state = Fitness()
    for _ in 0..<days { state.add(dayWithLoad: 100) }
    #expect(
      near(state.fitness, fitness, within: 0.01) && near(state.fatigue, fatigue, within: 0.01))
  }

  @Test func putsABoundaryInTheLowerZone() {
    let series = Series(values: [0, 110, 111, 150, 180, 210, 240, 300, 301])
    #expect(Zones.power(ftp: Power(watts: 200)).seconds(in: series) == [2, 2, 1, 1, 1, 1, 1])
    #expect(series.histogram(width: 100) == [1, 4, 2, 2])
  }

  @Test func cleansBeatsBeforeRMSSD() {
    let clean = HeartRateVariability(rrMilliseconds: [800, 810, 790, 820, 805])
    #expect(near(clean?.rmssdMilliseconds, 20.16, within: 0.01))
    // A missed beat, and the pairs on both sides of it, are left out.
    let missed = HeartRateVariability(rrMilliseconds: [800, 810, 1600, 900, 910, 100])
    #expect(missed?.rmssdMilliseconds == 10)
  }

  @Test func measuresHowCloselyATargetWasHeld() {
    var samples = ride([(30, 200), (10, 240)]).samples
    for index in samples.indices { samples[index].targetWatts = 200 }
    let held = Adherence(samples, in: samples.indices)
    #expect(near(held?.errorFraction, 0.05, within: 1e-9) && held?.onTargetFraction == 0.75)
  }

  @Test(arguments: [
    ("1970-01-01", 0), ("1969-12-31", -1), ("2000-02-29", 11016), ("2024-12-31", 20088),
    ("2100-03-01", 47541), ("0001-01-01", -719_162), ("9999-12-31", 2_932_896),
  ])
  func readsAndWritesDays(text: String, number: Int) {
    #expect(CalendarDay(text)?.number == number && CalendarDay(number: number).description == text)
  }

  @Test(arguments: [
    (1_704_110_405, "2024-01-01T12:00:05Z"), (-1, "1969-12-31T23:59:59Z"),
    (Int.max, "9999-12-31T23:59:59Z"), (Int.min, "0001-01-01T00:00:00Z"),
  ])
  func writesTimes(time: Int, text: String) {
    #expect(CalendarDay.timestamp(unixTime: time) == text)
  }

  @Test(arguments: [
    "2023-02-29", "2024-13-01", "2024-1-1", "0000-01-01", "65535-1-11", "", "10000-01-01",
    "-2024-01-01", "2024-+1-01", "2024-01-01-", "32767-32767-32767",
  ])
  func refusesDaysThatDoNotExist(text: String) { #expect(CalendarDay(text) == nil) }
}
