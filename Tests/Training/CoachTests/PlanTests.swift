import Testing
import Training
import WatthouseCoach

private let free = [0, 60, 60, 75, 0, 180, 120]

private func planned(
  on number: Int, _ rides: [Session] = [], choices: [CalendarDay: DayChoice] = [:]
) throws
  -> (coach: Coach, review: Review)
{
  let plan = try Plan(start: monday, revised: monday, event: day(89), minutes: free)
  let coach = Coach(
    today: day(number), gauge: cyclist, sessions: steadyWeeks + rides, plan: plan, choices: choices)
  return (coach, Review(coach, sessions: steadyWeeks + rides))
}

@Test(arguments: [
  (Int?.some(-3), free, "the event on 2025-02-28 is in the past, as today is 2025-03-03"),
  (0, free, "the event on 2025-03-03 is today"),
  (400, free, "the event on 2026-04-07 is over a year away"),
  (
    30, [0, 0, 0, 15, 0, 0, 0],
    "there is no free day between 2025-03-03 and the event on 2025-04-02"
  ),
  (
    2, [0, 0, 0, 60, 0, 0, 0], "there is no free day between 2025-03-03 and the event on 2025-03-05"
  ),
  (nil, [0, 0, 0, 0, 0, 0, 0], "there is no free day in the week from 2025-03-03"),
  (nil, [60], "give the free minutes of all seven days"),
])
func aPlanThatCannotBeIsRefused(event: Int?, minutes: [Int], cause: String) {
  do {
    _ = try Plan(start: monday, revised: monday, event: event.map(day), minutes: minutes)
    Issue.record("it was made")
  } catch {
    #expect(error.description.hasPrefix(cause))
  }
}

@Test func aPlanGoesThroughBaseBuildAndTaper() throws {
  let days = try planned(on: 0).coach.days(through: day(89))
  let phases = stride(from: 0, to: 90, by: 7).map { days[$0].phase }
  #expect(
    phases == [
      .base, .base, .base, .easy, .build, .build, .build, .easy, .build, .build, .build, .easy,
      .taper,
    ])
  #expect(days[89].isEvent && days[89].fitness.fitness > days[0].fitness.fitness + 10)
}

@Test func aPlanThatIsFollowedDoesNotChange() throws {
  let first = try planned(on: 0).coach.days(through: day(30))
  let rides = first.prefix(10).compactMap { advice in
    advice.assignment?.recipe.map { Session(on: advice.day, riding: $0) }
  }
  let (coach, review) = try planned(on: 10, rides)
  #expect(coach.days(through: day(30)).map(\.assignment) == first.dropFirst(10).map(\.assignment))
  #expect(review.causes.isEmpty)
}

@Test func aMissedDayIsToldAndNotMadeUp() throws {
  func load(_ coach: Coach) -> Double {
    coach.days(through: day(6)).reduce(0) { $0 + ($1.assignment?.load ?? 0) }
  }
  let (before, after) = (try planned(on: 1).coach, try planned(on: 2))
  let missed = try #require(before.advice().assignment)
  #expect(
    after.review.causes.map(\.text) == ["You missed \(missed.name). Its load of 59 is not made up."]
  )
  #expect(load(after.coach) < load(before) - 40)
}

@Test func aHardRideOutdoorsMakesTheNextDayEasyAndSaysSo() throws {
  var ride = Session(on: monday, [(65, 60), (100, 25)], name: "Club ride")
  ride.isOutdoors = true
  let (coach, review) = try planned(on: 1, [ride])
  #expect(
    coach.advice().assignment?.zone == .endurance
      && coach.advice().reason.hasPrefix("Yesterday was hard"))
  #expect(review.before[day(1)]?.assignment?.isHard == true)
  #expect(
    review.causes.map(\.text) == [
      "Club ride, outdoors, was hard, with a load of 92, on a day of rest."
    ])
}

@Test func theDaysAfterAnIllnessAreGentle() throws {
  let ill = Dictionary(
    uniqueKeysWithValues: (0..<4).map { (day($0), DayChoice(.ill, madeOn: monday)) })
  let days = try planned(on: 0, choices: ill).coach.days(through: day(8))
  #expect(days[..<4].allSatisfy { $0.assignment == nil })
  let after = days[4..<8].compactMap(\.assignment)
  #expect(after.count == 2 && after.allSatisfy { !$0.isHard && $0.load <= 60 })
  #expect(days[8].assignment?.isHard == true)
}

@Test func anIllnessThatIsToldAfterwardsIsComparedWithThePlanWithoutIt() throws {
  let ill = Dictionary(
    uniqueKeysWithValues: (-2...0).map { (day($0), DayChoice(.ill, madeOn: day(1))) })
  let (coach, review) = try planned(on: 1, choices: ill)
  #expect(coach.advice().assignment?.isHard == false)
  #expect(review.before[day(1)]?.assignment?.isHard == true)
}

@Test func theLogNamesTheDaysThatWereSettled() throws {
  let workout = try #require(try planned(on: 1).coach.advice().assignment)
  var choices = [
    day(1): DayChoice(.moved, madeOn: monday), day(3): DayChoice(.skipped, madeOn: monday),
    day(2): DayChoice(.pinned, workout, madeOn: monday, movedFrom: day(1)),
    day(5): DayChoice(.pinned, workout, madeOn: monday),
  ]
  for number in [27, 28, 29, 31] { choices[day(number)] = DayChoice(.away, madeOn: monday) }
  let (coach, review) = try planned(on: 0, choices: choices)
  #expect(
    review.causes.map(\.text) == [
      "You marked Sun 30 Mar to Tue 1 Apr and Thu 3 Apr as away.", "You skipped Thu 6 Mar.",
      "You moved \(workout.name) from Tue 4 Mar to Wed 5 Mar.",
      "You put \(workout.name) on Sat 8 Mar.",
    ])
  #expect(
    coach.days(through: day(1))[1].reason.hasPrefix("You moved this day's workout to Wed 5 Mar"))
}

@Test(arguments: [(0, true), (150, true), (240, true), (420, false)])
func theSameFormIsAsFitForHardWorkWithAPlanAsWithout(minutes: Int, isHard: Bool) throws {
  let rides =
    steadyWeeks + (minutes > 0 ? [Session(on: day(-1), [(70, minutes)], name: "Tour")] : [])
  let plan = try Plan(start: monday, revised: monday, event: nil, minutes: free)
  for plan in [plan, nil] {
    let coach = Coach(today: day(1), gauge: cyclist, sessions: rides, plan: plan)
    #expect((coach.advice().assignment?.isHard == true) == isHard, "\(coach.advice().reason)")
    if minutes == 240 { #expect(coach.fitness.form < -20) }
  }
}

@Test func aReasonAfterACommuteSaysThatItsFormIsTheMornings() {
  let rides = steadyWeeks + [Session(on: day(2), [(60, 20)])]
  let coach = Coach(today: day(2), gauge: cyclist, sessions: rides)
  #expect(coach.advice().reason.hasPrefix("This morning your form was"))
}

@Test func thePlanFitsAroundWhatIsPinnedAndWarnsOfWhatBreaksARule() throws {
  let hard = try planned(on: 1).coach.advice().assignment
  let pin = DayChoice(.pinned, hard, madeOn: monday)
  let days = try planned(on: 0, choices: [day(2): pin]).coach.days(through: day(3))
  #expect(
    days.map { $0.assignment?.isHard } == [nil, false, true, false] && days[2].warning == nil)
  let both = try planned(on: 0, choices: [day(1): pin, day(2): pin]).coach.days(through: day(2))
  #expect(both[2].assignment == hard && both[2].warning?.hasPrefix("Yesterday was hard") == true)
}

@Test func oneTapChangesTodayWithinTheRules() {
  let fresh = Coach(today: day(2), gauge: cyclist, sessions: steadyWeeks)
  let levels = (-1...2).compactMap { fresh.advice(Wish(shift: $0)).assignment?.recipe?.rung.level }
  #expect(levels.count == 4 && levels == Set(levels).sorted())
  let zones = (0..<4).map { fresh.advice(Wish(alternative: $0)).assignment?.zone }
  #expect(zones == [.sweetSpot, .threshold, .vo2, .anaerobic])

  let tired = Coach(
    today: day(2), gauge: cyclist, sessions: steadyWeeks + [Session(on: day(1), [(100, 40)])])
  #expect(tired.advice(Wish(shift: 2)).assignment?.zone == .tempo)
}

@Test func anAthleteWithNoFTPStartsWithATest() {
  let coach = Coach(today: monday, gauge: cyclist, needsTest: true, sessions: [])
  #expect(coach.advice().assignment?.source == .library(id: "ramp-test"))
  #expect(coach.advice(Wish(alternative: 1)).assignment?.zone == .endurance)
}

@Test func aShortCommuteLeavesTheWorkoutAndARideEndsTheDay() {
  func advice(after minutes: Int) -> Advice {
    Coach(
      today: day(2), gauge: cyclist, sessions: steadyWeeks + [Session(on: day(2), [(60, minutes)])]
    ).advice()
  }
  #expect(advice(after: 20).assignment != nil && advice(after: 90).isDone)
}

@Test func theDaysTimeHoldsItsShortSessionsToo() {
  let today = [Session(on: day(2), [(60, 3)], name: "A try"), Session(on: day(2), [(60, 90)])]
  let advice = Coach(today: day(2), gauge: cyclist, sessions: steadyWeeks + today).advice()
  #expect(advice.reason.contains("trained for 93 min"))
}

@Test(arguments: [(0, 1), (2, 3), (3, 3), (6, 6)])
func aNewcomersPlanBeginsOnTheFirstFreeDay(madeOn: Int, first: Int) throws {
  let plan = try Plan(
    start: day(madeOn), revised: day(madeOn), event: day(100), minutes: [0, 60, 0, 60, 0, 90, 60])
  let coach = Coach(today: day(madeOn), gauge: cyclist, sessions: [], plan: plan)
  #expect(coach.days(through: day(6)).firstIndex { $0.assignment != nil } == first - madeOn)
}

@Test func aFreeDayThatIsLeftOutSaysWhy() throws {
  let plan = try Plan(
    start: monday, revised: monday, event: nil, minutes: Array(repeating: 60, count: 7))
  let days = Coach(today: monday, gauge: cyclist, sessions: [], plan: plan).days(through: day(1))
  #expect(days[0].assignment != nil && days[1].assignment == nil)
  #expect(days[1].reason.hasPrefix("At a fitness of 1, a week needs fewer days than you have free"))
}

@Test func onADayOfRestHarderChangesWhatATimeGave() throws {
  let coach = try planned(on: 0).coach
  let zones = (-1...1).map { coach.advice(Wish(minutes: 45, shift: $0)).assignment?.zone }
  #expect(zones == [nil, .endurance, .tempo])
}

@Test func aShortTrialIsNotCalledNoTraining() {
  let coach = Coach(today: monday, gauge: cyclist, sessions: [Session(on: monday, [(60, 5)])])
  #expect(coach.advice().reason.hasPrefix("There is no training of ten minutes or more"))
}
