import Training
import WatthouseBasics

extension CourierCourse {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "courier")
    fields.add("seed", "What picked the jobs", \.seed)
    fields.add("jobs", "The length of the shift", \.jobs)
    fields.add("difficulty", "How hard its jobs are", \.difficulty)
    fields.add("complete", "Whether all jobs are done. A cool-down follows", \.isComplete)
    fields.add("finished", "Whether the shift is over", \.isFinished)
    fields.add("guide", "Whether the way is shown", \.navigator.guides)
    fields.add("turn_back", "Whether turning round is much shorter", \.navigator.shouldTurnBack)
    fields.add("choosing", "Whether left, right and straight choose a job", \.shift.isChoosing)
    fields.add("offers", "The jobs that wait at the pick-up") { course in
      course.shift.offers.isEmpty
        ? nil : course.shift.offers.indices.map { OfferStatus(course, $0) }
    }
    fields.add("leg", "The ride to the next stop. A workout has none between its efforts") {
      course in
      course.shift.leg.map { LegStatus(course: course, leg: $0) }
    }
    fields.add("next_job_s", "The time to a workout's next effort") {
      $0.shift.leg == nil ? $0.efforts?.secondsToNext?.rounded(places: 1) : nil
    }
    fields.include(\.earnings)
    fields.add("medal", "What the stars have won so far") { $0.earnings.medal(jobs: $0.jobs) }
    fields.add("next_medal", "The medal after that", \.nextMedal)
    fields.add("rival", "A courier who delivers just in time", \.rival)
    fields.add("ghost", "The athlete's best ride of this shift") {
      $0.ghost?.status(after: $0.shift.seconds)
    }
    fields.add("events", "The last six", \.events)
    fields.include(\.entrant)
    fields.include { StreetView($0.navigator) }
  }

  private var nextMedal: MedalGoal? {
    Medal.allCases.map { MedalGoal(medal: $0, stars: $0.stars(jobs: jobs)) }.first {
      $0.stars > earnings.stars
    }
  }

  private var rival: OtherRider? {
    guard let leg = shift.leg, let plan else { return nil }
    let (place, gap) = plan.rival(
      after: leg.seconds, of: leg.allowedSeconds, metresToGo: navigator.metresToGo)
    return OtherRider(
      point: city.graph.point(on: place.arc, at: place.offset),
      altitudeMetres: city.height(on: place.arc, at: place.offset),
      heading: city.graph.bearing(on: place.arc, at: place.offset), gapSeconds: gap)
  }
}

private struct MedalGoal: JSONObject {
  let medal: Medal
  let stars: Int

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("medal", "Which one", \.medal)
    fields.add("stars", "The stars that it takes in all", \.stars)
  }
}

private struct OfferStatus: JSONObject {
  let index: Int
  let offer: Offer
  let isSelected: Bool
  let address: String
  let point: Point

  init(_ course: CourierCourse, _ index: Int) {
    self.index = index
    offer = course.shift.offers[index]
    isSelected = index == course.shift.selected
    let last = offer.stops[offer.stops.count - 1]
    (address, point) = (course.city.label(last), course.city.point(last))
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "What `steer` takes to choose it") { "job:\($0.index)" }
    fields.add("kind", "The parcel", \.offer.kind)
    fields.add("hint", "How to ride it", \.offer.kind.hint)
    fields.add("stars", "What it earns towards a medal, if on time", \.offer.stars)
    fields.add("fare", "What it pays before any extras", \.offer.fare)
    fields.add("address", "Its last stop", \.address)
    fields.add("point_m", "That stop, east and north of the map's origin", \.point)
    fields.add("distance_m", "From the pick-up", \.offer.metres)
    fields.add("climb_m", "The sum of its rises", \.offer.climbMetres)
    fields.add("duration_s", "About how long it takes") { $0.offer.seconds.rounded() }
    fields.add("suggested_w", "The power that is just in time", \.offer.watts)
    fields.add("drops", "Its number of stops", \.offer.drops)
    fields.add("new_percent", "How much of its way is unridden") {
      ($0.offer.newShare * 100).rounded()
    }
    fields.add("selected", "Whether it is the one to be picked up", \.isSelected)
  }
}
