import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseStore

/// What to do today, beside the week so far and the athlete's form.
package struct TodayReport: JSONObject {
  struct Level: JSONObject {
    let zone: TrainingZone
    let level: Double

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("zone", "The kind of work", \.zone)
      fields.add("level", "From 1 to 10", \.level)
    }
  }

  package let today: CoachDay
  package let offer: FTPOffer?
  let briefing: Briefing
  let week: [CoachDay]
  let next: CoachDay?

  init(_ briefing: Briefing, wish: Wish, in database: Records) throws {
    let coach = briefing.coach
    let (monday, advice) = (coach.today.monday, coach.advice(wish))
    let last = coach.plan.map { min($0.lastDay(from: coach.today), coach.today.advanced(by: 7)) }
    let coming = last.map(coach.days(through:))?.dropFirst() ?? []
    today = CoachDay(coach.today, advice, briefing)
    week = (monday..<monday.advanced(by: 7)).map { day in
      CoachDay(day, day == advice.day ? advice : coming.first { $0.day == day }, briefing)
    }
    next = coming.first { $0.assignment != nil || $0.isEvent }.map {
      CoachDay($0.day, $0, briefing)
    }
    offer = try briefing.offer(in: database)
    self.briefing = briefing
  }

  private var levels: [Level] {
    let coach = briefing.coach
    return TrainingZone.withLevels.filter { $0 != .anaerobic || coach.gauge.kind != .heartRate }
      .map { Level(zone: $0, level: coach.levels[$0]) }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("today", "What to do", \.today)
    fields.add("next", "The plan's next workout or event, within a week", \.next)
    fields.add("week", "From Monday to Sunday", \.week)
    fields.add("fitness", "The load of about six weeks") {
      $0.briefing.coach.fitness.fitness.rounded(places: 1)
    }
    fields.add("form", "Fitness less fatigue") { $0.briefing.coach.fitness.form.rounded(places: 1) }
    fields.add("form_name", "The name of that band of form") {
      FormBand.of(form: $0.briefing.coach.fitness.form).name
    }
    fields.add("levels", "The athlete's, in each zone", \.levels)
    fields.add("targets", "What the coach's workouts are told in", \.briefing.coach.gauge.kind)
    fields.add("threshold", "What they are shares of, like `250 W` or `2:05 /500 m`") {
      $0.briefing.coach.gauge.words(percent: 100)
    }
    fields.add("is_threshold_assumed", "Whether the athlete has yet to give or find it") {
      let coach = $0.briefing.coach
      guard coach.gauge.kind == .heartRate else { return coach.needsTest }
      return $0.briefing.athlete.heartRateModel(for: .cycling, on: coach.today).isThresholdAssumed
    }
    fields.add("ftp_offer", "A new FTP that the rides speak for") { report in
      report.offer.map { OfferedFTP(offer: $0, kind: report.briefing.coach.gauge.kind) }
    }
    fields.add("plan", "Absent if there is none, or it is over") { report in
      report.briefing.coach.plan.flatMap { $0.covers(report.today.day) ? $0 : nil }
    }
    fields.add(
      "is_from_demo", "Whether demo rides stand in, as there are no others", \.briefing.isFromDemo)
  }
}
