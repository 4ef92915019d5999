import Training
import WatthouseBasics

/// How a courier's ride to the next stop stands.
struct LegStatus: JSONObject {
  private enum Urgency: String, JSONChoice { case standard, express, rush }

  private let course: CourierCourse
  private let leg: Shift.Leg
  private let way: [Point]

  init(course: CourierCourse, leg: Shift.Leg) {
    self.course = course
    self.leg = leg
    let (road, offset) = (course.navigator.road, course.rider.offset)
    way =
      course.navigator.guides
      ? course.city.graph.line(road.arcs, from: offset, to: offset + min(road.metres, 600)) : []
  }

  private var parcel: Parcel? { course.shift.parcel }

  private var offer: Offer? {
    leg.purpose == .pickUp ? course.shift.offers[course.shift.selected] : parcel?.offer
  }

  private var urgency: Urgency? {
    offer.map { $0.watts / course.ftp.watts }.map {
      $0 < 0.97 ? .standard : $0 < 1.11 ? .express : .rush
    }
  }

  private var wayHeights: [Double]? {
    guard course.city.hills != nil else { return nil }
    let road = course.navigator.road
    var metres = 0.0
    return way.indices.compactMap { index in
      metres += way[max(0, index - 1)].distance(to: way[index])
      return road.height(at: metres)?.rounded(places: 2)
    }
  }

  private var neededWatts: Double? {
    guard leg.secondsLeft > 0 else { return nil }
    return course.plan?.neededWatts(
      metresToGo: course.navigator.metresToGo, secondsLeft: leg.secondsLeft)
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("purpose", "What happens at the stop", \.leg.purpose)
    fields.add("job", "The job's number, from 1") {
      min($0.course.jobs, $0.course.shift.jobsDone + 1)
    }
    fields.add("parcel", "How urgent the job is", \.urgency)
    fields.add("kind", "The parcel", \.offer?.kind)
    fields.add("stars", "What the job earns towards a medal, if on time", \.offer?.stars)
    fields.add("fare", "What the job pays", \.offer?.fare)
    fields.add("pay", "What is left of the fare, or a hot parcel's pay, if it were delivered now") {
      $0.parcel?.fare(used: $0.leg.usedShare)
    }
    fields.add("drop", "The drop's number, from 1") { $0.parcel.map { $0.dropped + 1 } }
    fields.add("drops", "The job's number of drops", \.parcel?.offer.drops)
    fields.add("condition_percent", "What is left of a fragile parcel") { status in
      status.parcel.flatMap { $0.offer.kind == .fragile ? ($0.condition * 100).rounded(.up) : nil }
    }
    fields.add("steady_w", "The lowest and the highest power that do it no harm") {
      $0.parcel?.steadyWatts.map { [$0.lowerBound, $0.upperBound] }
    }
    fields.add("heat_percent", "What is left of a hot parcel's extra pay") { status -> Double? in
      let used = min(1, status.leg.usedShare)
      return status.parcel?.offer.kind == .hot ? (100 * (1 - used * used)).rounded() : nil
    }
    fields.add("address", "The stop's name") { $0.course.city.label($0.leg.stop) }
    fields.add("point_m", "The stop, east and north of the map's origin") {
      $0.course.city.point($0.leg.stop)
    }
    fields.add("altitude_m", "The stop's height") {
      $0.course.city.height(of: $0.leg.stop)?.rounded(places: 2)
    }
    fields.add("distance_m", "By the shortest way") { $0.course.navigator.metresToGo.rounded() }
    fields.add("allowed_s", "The time allowed for the leg") {
      $0.leg.allowedSeconds.rounded(places: 1)
    }
    fields.add("left_s", "Negative when late") { $0.leg.secondsLeft.rounded(places: 1) }
    fields.add("suggested_w", "The power that the leg is planned for", \.leg.watts)
    fields.add("needed_w", "The power that still delivers on time") { $0.neededWatts?.rounded() }
    fields.add("way_m", "The next 600 m of the shortest way. Empty without the guide", \.way)
    fields.add("way_heights_m", "The height of each of those points", \.wayHeights)
  }
}
