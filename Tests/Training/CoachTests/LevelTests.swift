import Testing
import Training
import WatthouseCoach

private func ride(_ name: String, on number: Int, share: Double = 1, feel: Feel? = nil) throws
  -> Session
{
  let rung = try #require(Rung.named(name))
  let recipe = try #require(Recipe(rung, minutes: 90, gauge: cyclist))
  return Session(on: day(number), riding: recipe, share: share, feel: feel)
}

private func levels(on number: Int, _ rides: [Session], ftp: Double = 250) -> Levels {
  Coach(today: day(number), gauge: Gauge(.power, threshold: ftp), sessions: steadyWeeks + rides)
    .levels
}

/// The athlete is at 2.5, and the workout at 3.5.
@Test(arguments: [
  (1.0, Feel?.none, 3.5), (1, .easy, 4.3), (1, .moderate, 3.8), (1, .hard, 3.5),
  (1, .veryHard, 2.5),
  (1, .allOut, 2.1), (0.3, .easy, 1.7),
])
func howItWasHeldAndHowItFeltMoveTheLevel(share: Double, feel: Feel?, level: Double) throws {
  #expect(levels(on: 0, [])[.threshold] == 2.5)
  let done = try ride("Threshold 2 × 10 min", on: 0, share: share, feel: feel)
  #expect(levels(on: 0, [done])[.threshold] == level)
}

@Test func aHistorySeedsTheLevels() {
  #expect(Coach(today: monday, gauge: cyclist, sessions: []).levels[.vo2] == 1)
  let seeded = levels(on: 1, [Session(on: monday, [(60, 145), (112, 25)])])
  #expect((seeded[.vo2], seeded[.endurance]) == (6, 7))
}

@Test func levelsFallAfterABreakAndARiseInFTP() throws {
  let done = [try ride("Threshold 2 × 10 min", on: 0)]
  #expect(levels(on: 1, done, ftp: 262)[.threshold] == 2.5)
  #expect(levels(on: 8, done)[.threshold] == 3.5)
  #expect(levels(on: 23, done)[.threshold] == 2.5)
}

@Test func anFTPIsOfferedWhereAnEffortProvesIt() {
  func offer(_ seconds: Int, _ watts: Double) -> FTPOffer? {
    let effort = FTPOffer.Effort(seconds: seconds, watts: watts, activityId: "a", day: monday)
    return FTPOffer(ftp: 250, efforts: [effort], sessions: [], today: day(3))
  }
  #expect(offer(1200, 280)?.watts == 266)
  #expect(offer(1200, 280)?.reason.hasPrefix("You held 280 W for 20 minutes 3 days ago.") == true)
  #expect(offer(3600, 260)?.watts == 260)
  // Too small a rise, too short an effort, and easy riding, which proves no fall.
  #expect(offer(1200, 266) == nil && offer(300, 400) == nil && offer(1200, 150) == nil)
}

@Test func workoutsSpeakForAFallAfterTwoFailuresAndForARiseWhenTheyAreEasy() throws {
  func offer(_ rides: Session..., ftp: Double = 250) -> Double? {
    FTPOffer(ftp: ftp, efforts: [], sessions: rides, today: day(9))?.watts
  }
  let name = "Threshold 2 × 10 min"
  let (first, second) = (try ride(name, on: 0, share: 0.3), try ride(name, on: 3, share: 0.3))
  let (easy, easyAgain) = (try ride(name, on: 5, feel: .easy), try ride(name, on: 7, feel: .easy))
  #expect(offer(first) == nil && offer(first, second) == 238)
  #expect(offer(first, second, easy) == nil && offer(first, second, ftp: 238) == nil)
  #expect(offer(easy, easyAgain) == 258)
  #expect(offer(try ride("Threshold 3 × 20 min", on: 0)) == 258)
}

@Test func timeWithoutReadingsCountsAsTheRestDoes() {
  let watts = Histogram(bands: [.init(value: 125, seconds: 300), .init(value: 250, seconds: 500)])
  let expected = Histogram(bands: [.init(value: 50, seconds: 450), .init(value: 100, seconds: 750)])
  #expect(cyclist.efforts(in: watts, over: 1200) == expected)
}
