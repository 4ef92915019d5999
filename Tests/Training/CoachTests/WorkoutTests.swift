import Testing
import Training
import WatthouseCoach

private let gauges = [cyclist, Gauge(.pace, threshold: 180), Gauge(.heartRate, threshold: 165)]

@Test(arguments: TrainingZone.withLevels)
func aLadderRisesInSmallStepsOverTheWholeScale(zone: TrainingZone) {
  let levels = Rung.ladder(of: zone).map(\.level)
  #expect(levels[0] < 2 && levels[levels.count - 1] > 9)
  let largest = zip(levels, levels.dropFirst()).map { $1 - $0 }.max()
  #expect(largest ?? 10 <= 1)
}

@Test(arguments: TrainingZone.withLevels + [.recovery])
func aWorkoutHasItsLengthItsLoadAndItsId(zone: TrainingZone) throws {
  let ladder = Rung.ladder(of: zone)
  for rung in stride(from: 0, to: ladder.count, by: ladder.count / 5).map({ ladder[$0] }) {
    let recipe = try #require(
      Recipe.minutes.lazy.compactMap { Recipe(rung, minutes: $0, gauge: cyclist) }.first)
    let planned = PlannedWorkout(recipe.workout, ftp: Power(watts: 250))
    #expect(planned.seconds == 60 * recipe.minutes, "\(rung.name)")
    #expect(abs(Assignment(recipe).load - (planned.load ?? 0)) < 1e-6, "\(rung.name)")
    #expect(Recipe(id: recipe.id) == recipe)
    #expect(recipe.workout.steps.flatMap(\.cues).count >= 3)
  }
}

@Test(arguments: gauges)
func everyLengthIsFilledOnAHardDayAndOnAnEasyOne(gauge: Gauge) {
  let trained = (-60..<0).map { Session(on: day($0), [(70, 200)]) }
  let coach = Coach(today: day(3), gauge: gauge, sessions: trained)
  for minutes in stride(from: 20, through: 300, by: 20) {
    let hard = coach.advice(Wish(minutes: minutes)).assignment
    #expect(hard?.isHard == true && hard?.seconds == 60 * minutes)
    let easy = coach.advice(Wish(minutes: minutes, shift: -2)).assignment
    #expect(easy?.zone == .endurance && (36 * minutes...60 * minutes).contains(easy?.seconds ?? 0))
  }
}

@Test func aRowerGetsPaceAndStrokeRateAndAStrapGetsHeartRate() throws {
  let rung = try #require(Rung.named("Threshold 2 × 10 min"))
  // 97% of 209 W is 202.7 W, which is 2:00 for 500 m.
  let row = try #require(Recipe(rung, minutes: 45, gauge: Gauge(.pace, threshold: 209))).workout
  let piece = row.steps.first { $0.seconds == 600 }
  #expect(row.sport == .rowing && piece?.target == .init(120, .pace) && piece?.cadence == 26...28)

  let strap = try #require(Recipe(rung, minutes: 45, gauge: Gauge(.heartRate, threshold: 160)))
    .workout
  let effort = strap.steps.first { $0.seconds == 600 }
  #expect(
    effort?.target == .init(between: 154, and: 162, .beatsPerMinute) && effort?.cadence == nil)
  let short = try #require(Rung.named("Attacks 8 × 1 min"))
  #expect(Recipe(short, minutes: 60, gauge: Gauge(.heartRate, threshold: 160)) == nil)
}

@Test(arguments: [
  "", "coach", "coach.threshold_2x600.19.power.250", "coach.threshold_2x600.45.watts.250",
  "coach.nothing_2x600.45.power.250", "coach.threshold_2x600.99999999999999999999.power.250",
])
func anIdThatDescribesNoWorkoutIsNone(id: String) { #expect(Recipe(id: id) == nil) }
