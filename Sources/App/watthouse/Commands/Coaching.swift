import Training
import WatthouseCoach
import WatthouseCoachService
import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var today: Command {
    let minutes = Flag("minutes", "N", help: "The time that you have, from 20")
    let easier = Flag("easier", help: "Something easier")
    let harder = Flag("harder", help: "Something harder, if the rules allow it")
    return Command(
      "today", summary: "Say what to do today, and why",
      flags: [minutes, easier, harder, .athlete, .day]
    ) { invocation in
      let wish = Wish(
        minutes: try invocation.number(minutes, in: Double(Recipe.minutes.lowerBound)...1440).map {
          Int($0)
        },
        shift: (invocation.has(harder) ? 1 : 0) - (invocation.has(easier) ? 1 : 0))
      let report = try await invocation.coach().today(wish)
      let day = report.today
      let words = [day.title, day.advice?.reason, day.advice?.warning, day.text.map { "\n" + $0 }]
      invocation.emit(day.withText.json, or: words.compactMap { $0 }.joined(separator: "\n"))
      if let offer = report.offer {
        Console.note(
          "\(offer.reason) The start page offers an FTP of \(Words.whole(offer.watts)) W.")
      }
    }
  }

  static var plan: Command {
    Command(
      "plan", summary: "List the plan's days, as they stand after what was really done",
      flags: [.athlete, .day]
    ) { invocation in
      let report = try await invocation.coach().plan()
      let cure = "\"watthouse plan make\" makes one"
      guard let plan = report.plan else { throw CommandFailure("there is no plan: \(cure)") }
      if let event = plan.event, report.days.isEmpty {
        throw CommandFailure("the plan ended with the event on \(event): \(cure)")
      }
      invocation.print(report)
    }
  }

  static var makePlan: Command {
    let event = Flag("event", "DATE", help: "The day of the event (default: none, to get fitter)")
    let name = Flag("name", "NAME", help: "What the event is called")
    let minutes = Flag("minutes", "MON,...,SUN", help: "The minutes that are free on each weekday")
    return Command(
      "plan make", summary: "Plan towards an event, or to get fitter",
      flags: [event, name, minutes, .athlete, .day]
    ) { invocation in
      guard let free = try invocation.integers(minutes, in: 0...1440), free.count == 7 else {
        throw UsageError("give --minutes for all seven days, from Monday, like 0,60,60,0,60,120,0")
      }
      let (date, coach) = (try invocation.date(event), try await invocation.coach())
      try await coach.makePlan(event: date, eventName: invocation.string(name), minutes: free)
      invocation.print(try await coach.plan())
    }
  }

  static var endPlan: Command {
    Command("plan end", summary: "Remove the plan", flags: [.athlete]) { invocation in
      try await invocation.coach().endPlan()
    }
  }
}

extension Flag {
  fileprivate static let day = Flag(
    "day", "DATE", help: "The date to take for today's, like 2024-01-31")
}

extension Invocation {
  fileprivate func date(_ flag: Flag) throws(UsageError) -> CalendarDay? {
    guard let text = string(flag) else { return nil }
    guard let day = CalendarDay(text) else {
      throw UsageError("--\(flag.name) takes a date like 2024-01-31, not \"\(text)\"")
    }
    return day
  }

  fileprivate func coach() async throws -> CoachService {
    let (today, name) = (try date(.day) ?? .today, string(.athlete))
    let store = try openSoundStore()
    await bringUpToDate(store)
    let id = try await store.read { try $0.athlete(named: name).id }
    return CoachService(store: store, athleteId: id, today: today)
  }

  fileprivate func print(_ report: PlanReport) {
    for cause in report.causes { Console.note(Console.harmless("\(cause.day): \(cause.text)")) }
    for day in report.days where day.day >= report.today {
      let was = day.was.map { " (was \($0))" } ?? ""
      let line = "\(day.day) \(Words.weekday(day.day).prefix(3))  \(day.title)\(was)"
      let reason = [day.advice?.reason, day.advice?.warning].compactMap { $0 }.joined(
        separator: " ")
      guard emit(day.withText.json, or: line + "\n                " + reason) else { return }
    }
  }
}

extension CoachDay {
  fileprivate var title: String {
    guard let assignment else { return name ?? (advice?.isDone == true ? "Done" : "Rest") }
    let length = ", " + Words.length(seconds: assignment.seconds)
    let isSteady =
      [.recovery, .endurance].contains(assignment.zone) && assignment.name.hasSuffix(length)
    return "\(assignment.name)\(isSteady ? "" : length), load \(Words.whole(assignment.load))"
  }
}
