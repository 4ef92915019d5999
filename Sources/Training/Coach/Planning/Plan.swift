import Training
import WatthouseBasics

/// What an athlete asked for. The days are worked out from this and from what was really done.
package struct Plan: Hashable, Sendable {
  package static let mostDaysToEvent = 366
  /// How far a plan with no event is laid out, counting this week.
  static let openWeeks = 12

  /// When it was first made, and when it was last changed.
  package let start: CalendarDay
  package let revised: CalendarDay
  /// `nil` to get fitter.
  package let event: CalendarDay?
  package let eventName: String?
  /// Free on each day of the week, from Monday.
  package let minutes: [Int]

  /// Checks a plan as of the day on which it is revised.
  package init(
    start: CalendarDay, revised: CalendarDay, event: CalendarDay?, eventName: String? = nil,
    minutes: [Int]
  ) throws(Refusal) {
    guard minutes.count == 7 else {
      throw .invalid(
        "give the free minutes of all seven days, from Monday, like 0,60,60,0,60,120,0")
    }
    guard minutes.allSatisfy({ (0...1440).contains($0) }) else {
      throw .invalid("a day has from 0 to 1,440 free minutes")
    }
    let least = Recipe.minutes.lowerBound
    if let event {
      guard event > revised else {
        let cause = event == revised ? "is today" : "is in the past, as today is \(revised)"
        throw .invalid("the event on \(event) \(cause): choose a later date")
      }
      guard revised.distance(to: event) <= Self.mostDaysToEvent else {
        throw .invalid(
          "the event on \(event) is over a year away: plan to get fitter until "
            + "\(event.advanced(by: -Self.mostDaysToEvent))")
      }
    }
    let days = revised..<(event ?? revised.advanced(by: 7))
    guard days.contains(where: { minutes[$0.weekday] >= least }) else {
      let span =
        event.map { "between \(revised) and the event on \($0)" } ?? "in the week from \(revised)"
      throw .invalid("there is no free day \(span): give at least one day \(least) minutes or more")
    }
    (self.start, self.revised, self.minutes) = (start, revised, minutes)
    (self.event, self.eventName) = (event, event == nil ? nil : eventName)
  }

  /// Whether it says what to do on a day.
  package func covers(_ day: CalendarDay) -> Bool { day >= start && day <= event ?? day }

  package func lastDay(from today: CalendarDay) -> CalendarDay {
    event ?? today.monday.advanced(by: 7 * Self.openWeeks - 1)
  }
}

/// What the athlete, or their calendar elsewhere, has settled for a day.
package struct DayChoice: Hashable, Sendable {
  package enum Kind: String, JSONChoice {
    case skipped, ill, away, pinned, scheduled
    /// Its workout has gone to another day.
    case moved
  }

  package let kind: Kind
  /// What is pinned or scheduled.
  package let assignment: Assignment?
  package let madeOn: CalendarDay
  /// The day that a pinned workout was moved from.
  package let movedFrom: CalendarDay?

  package init(
    _ kind: Kind, _ assignment: Assignment? = nil, madeOn: CalendarDay,
    movedFrom: CalendarDay? = nil
  ) {
    (self.kind, self.assignment) = (kind, assignment)
    (self.madeOn, self.movedFrom) = (madeOn, movedFrom)
  }
}
