import Training
import WatthouseBasics

/// How a courier's shift stands. It is all that a resumed ride needs, beside the rider's place.
struct Shift: Hashable, Codable, Sendable {
  /// A ride to one stop.
  struct Leg: Hashable, Codable, Sendable {
    enum Purpose: String, JSONChoice, Codable {
      case pickUp = "pick_up"
      case deliver
      case clockOff = "clock_off"
    }

    let purpose: Purpose
    let stop: Stop
    /// The power that it is planned for.
    let watts: Double
    /// The way as it was at the start, and the speed there.
    let arcs: [Arc]
    let offset: Double
    let metres: Double
    let speed: Double
    var allowedSeconds = 0.0
    var seconds = 0.0

    var secondsLeft: Double { allowedSeconds - seconds }
    var usedShare: Double { seconds / max(1, allowedSeconds) }
  }

  var seconds = 0.0
  var jobsDone = 0
  var earnings = Earnings()
  var leg: Leg?
  /// What waits at the pick-up.
  var offers: [Offer] = []
  var selected = 1
  var isChoosing = false
  var parcel: Parcel?
  /// Whether the workout's present effort has had its job.
  var hasServedEffort = false
  var isOver = false
  var eventCount = 0
  /// The rider's, over the last few seconds.
  var watts: Double?
  var speed = 0.0

  /// Reads a journal's progress. One that does not fit the city starts the job again.
  static func saved(in progress: CourseProgress, city: City) -> Shift {
    if let text = progress.shift, let shift = try? JSON.decode(Shift.self, from: text.utf8),
      shift.fits(city)
    {
      return shift
    }
    return Shift(
      jobsDone: (progress.leg ?? 0).clamped(to: 0...1000) / 2, earnings: Earnings(progress))
  }

  private func fits(_ city: City) -> Bool {
    let jobs = offers + [parcel?.offer].compactMap { $0 }
    let stops = jobs.flatMap(\.stops) + [leg?.stop].compactMap { $0 }
    let arcs = stops.map(\.arc) + (leg?.arcs ?? [])
    return arcs.allSatisfy { city.graph.arc(id: Int($0.id)) != nil } && leg?.arcs.isEmpty != true
      && stops.allSatisfy { $0.address < city.texts.count }
      && (leg?.purpose != .pickUp || offers.indices.contains(selected))
  }
}

/// Something that a screen shows or sounds once.
struct ShiftEvent: JSONObject {
  enum Kind: String, JSONChoice {
    case offers, drop, delivered, late, lost, damage, medal, complete
    case pickUp = "pick_up"
  }

  let id: Int
  let kind: Kind
  let text: String
  var stars: Int?
  var parts: [Payment]?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "It rises by one with each event of the shift", \.id)
    fields.add("kind", "What happened", \.kind)
    fields.add("text", "The same in words", \.text)
    fields.add("coins", "What it paid or cost") { $0.parts?.coins }
    fields.add("stars", "The stars that it earned", \.stars)
    fields.add("parts", "What makes up the coins", \.parts)
  }
}

/// What is kept of a shift, whole or ended early.
package struct ShiftRecord: Codable, Sendable {
  package let jobs: Int
  package let earnings: Earnings
  package let isComplete: Bool
  package let isWorkout: Bool

  package var deliveries: [Delivery] { earnings.deliveries }
  /// Whether it can be compared with others of its length.
  package var isScored: Bool { isComplete && !isWorkout }
  /// Only a whole shift earns one.
  package var medal: Medal? { isComplete ? earnings.medal(jobs: jobs) : nil }
  package var bonuses: [Payment] { medal.map { [$0.bonus(jobs: jobs)] } ?? [] }
}

extension CourseChoice {
  /// What rides that race each other have in common.
  package func race(hasWorkout: Bool) -> String {
    guard case .city(let id, let seed, let jobs, let options) = self else {
      return "route \(routeId ?? 0)"
    }
    guard let jobs else { return "city \(id)" }
    return "city \(id) shift \(seed) " + (hasWorkout ? "with a workout" : "of \(jobs)")
      + (options.startM.map { " from \($0.json.text)" } ?? "")
  }
}
