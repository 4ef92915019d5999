import Training
import WatthouseBasics
import WatthouseStore

/// Load, fitness, fatigue and form on each day of a period, over all sports.
package struct FitnessHistory: JSONObject {
  /// Load from longer ago adds under 0.02% to fitness, so it is not read.
  private static let memoryDays = 365

  private let firstDay: CalendarDay
  private var days: [(load: Double, state: Fitness)] = []
  /// At the end of the day before the period, and of its last day. Today counts only once it has
  /// a load, as it does for the coach: until then it is not known to be a day of rest.
  private(set) var before = Fitness()
  private(set) var after = Fitness()

  init(athleteId: Int, days: ClosedRange<CalendarDay>, withDemo: Bool, in records: Records) throws {
    firstDay = days.lowerBound
    let span = firstDay.advanced(by: -Self.memoryDays)...days.upperBound
    let athlete = try records.athlete(id: athleteId, on: span)
    var loads: [CalendarDay: Double] = [:]
    let filter = ActivityFilter(athleteId: athleteId, days: span)
    for record in try records.countedRecords(matching: filter, withDemo: withDemo) {
      loads[record.day, default: 0] += record.load(of: athlete)?.load ?? 0
    }
    var state = Fitness()
    for day in span {
      if day == firstDay { before = state }
      let load = loads[day] ?? 0
      state.add(dayWithLoad: load)
      if day >= firstDay { self.days.append((load, state)) }
      if load > 0 || day != .today { after = state }
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    func add(_ key: String, _ meaning: String, _ value: (Double, Fitness) -> Double) {
      fields.add(key, meaning) { $0.days.map { value($0.load, $0.state).rounded(places: 1) } }
    }
    fields.add("from", "The day of the first value in each list", \.firstDay)
    add("load", "The day's total") { load, _ in load }
    add("fitness", "At the day's end: the load of about six weeks") { $1.fitness }
    add("fatigue", "The load of about a week") { $1.fatigue }
    add("form", "Fitness less fatigue") { $1.form }
  }
}
