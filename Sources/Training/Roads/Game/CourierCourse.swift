import Training
import WatthouseBasics

/// The courier game: an interval workout in which the hard parts are deliveries against the clock,
/// and the recoveries are easy rides to the next parcel.
package struct CourierCourse: StreetCourse {
  /// Shares of FTP: what is suggested between deliveries, and what is just enough there.
  private static let recoveryEffort = 0.55
  private static let dawdlingEffort = 0.3
  /// Nobody can answer a junction that follows another this closely, so it is picked for them.
  private static let reactionMetres = 25.0

  package let shift: Shift
  package private(set) var earnings: Earnings
  package private(set) var rider: StreetRider
  private let ftp: Power
  private let physics: RoadPhysics
  private var legIndex: Int
  private var allowedSeconds = 0.0
  private var legSeconds = 0.0
  private var way: Way?
  private var suggestedTurn: Arc?

  /// `ridden` holds the edges of earlier rides.
  package init(
    city: City, shift: Shift, ftp: Power, mass: Mass, ridden: Set<Int> = [],
    progress: CourseProgress = .init()
  ) {
    self.shift = shift
    self.ftp = Power(watts: max(20, ftp.watts))
    physics = RoadPhysics(rider: mass)
    rider = StreetRider(city: city, at: shift.start, known: ridden, progress: progress)
    earnings = Earnings(progress)
    legIndex = (progress.leg ?? 0).clamped(to: 0...shift.legs.count)
    begin(leg: legIndex)
    allowedSeconds = progress.allowedS ?? allowedSeconds
    legSeconds = progress.legS ?? 0
  }

  package var name: String { "Courier shift \(shift.seed) in \(rider.city.name)" }
  package var isFinished: Bool { leg == nil }

  package var progress: CourseProgress {
    var saved = rider.progress
    (saved.leg, saved.allowedS, saved.legS) = (legIndex, allowedSeconds, legSeconds)
    (saved.score, saved.onTime) = (earnings.score, earnings.onTime)
    (saved.tips, saved.streak) = (earnings.tips, earnings.streak)
    return saved
  }

  private var leg: Shift.Leg? { leg(at: legIndex) }
  private func leg(at index: Int) -> Shift.Leg? {
    index < shift.legs.count ? shift.legs[index] : nil
  }
  private func power(_ effort: Double) -> Power { Power(watts: ftp.watts * effort) }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let junctions = rider.junctionsPassed
    let passages = rider.advance(metres: distance.metres)
    guard let leg else { return [] }
    let isFirst = legIndex == 0 && legSeconds == 0 && time > .zero
    legSeconds += time.inSeconds
    let hasArrived = passages.contains {
      $0.arc.edge == leg.stop.edge
        && $0.offsets.contains(rider.city.offset(of: leg.stop, on: $0.arc))
    }
    if hasArrived { return arrive(leg) }
    // A late parcel is still worth something, for a while.
    let grace = leg.purpose == .deliver ? max(60, allowedSeconds / 2) : 0
    if legSeconds > allowedSeconds + grace { return giveUp(leg) }
    if rider.junctionsPassed != junctions {
      findWay()
      if rider.metresToJunction < Self.reactionMetres, let suggestedTurn {
        rider.steer(String(suggestedTurn.id))
      }
    }
    return isFirst ? [briefing] : []
  }

  package mutating func steer(_ choice: String) {
    let path = rider.path
    rider.steer(choice)
    if rider.path != path { findWay() }
  }

  private mutating func arrive(_ leg: Shift.Leg) -> [String] {
    let spare = 1 - legSeconds / allowedSeconds
    let pay =
      leg.purpose == .deliver ? [earnings.deliver(fare: leg.fare, spareFraction: spare)] : []
    begin(leg: legIndex + 1)
    return [(pay + [briefing]).joined(separator: ". ")]
  }

  private mutating func giveUp(_ leg: Shift.Leg) -> [String] {
    begin(leg: legIndex + (leg.purpose == .pickUp ? 2 : 1))
    guard leg.purpose != .clockOff else { return [briefing] }
    earnings.loseJob()
    return ["Too late: that job is gone. \(briefing)"]
  }

  private var briefing: String {
    guard let leg else {
      return "Shift over: \(earnings.score) coins, \(earnings.onTime) of \(shift.jobs) on time"
    }
    let place = rider.city.label(leg.stop)
    return switch leg.purpose {
    case .pickUp: "Ride easy to the pick-up at \(place)"
    case .deliver: "Go! Deliver to \(place), at about \(Int(saturating: effort(leg).watts)) watts"
    case .clockOff: "Cool down, and clock off at \(place)"
    }
  }

  private func effort(_ leg: Shift.Leg) -> Power {
    power(leg.purpose == .deliver ? leg.parcel?.effort ?? 1 : Self.recoveryEffort)
  }

  /// The time allowed counts from where the rider really is, so that a leg can always be made.
  private mutating func begin(leg index: Int) {
    legIndex = index
    legSeconds = 0
    findWay()
    guard let leg else { return }
    let metres = way?.metres(from: rider) ?? 0
    let road = Road(rider.city, arcs: rider.path + (way?.onward ?? []), from: rider.offset, metres: metres)
    let pace = Pace(
      on: road, physics: physics,
      power: leg.purpose == .deliver ? effort(leg) : power(Self.dawdlingEffort),
      from: physics.steadySpeed(at: power(Self.recoveryEffort), on: grade))
    allowedSeconds = (pace.seconds * 1.02).rounded(.up) + (leg.purpose == .deliver ? 4 : 60)
  }

  /// With the stop before the next junction, the turn there is suggested for the leg after.
  private mutating func findWay() {
    way = leg.flatMap { Way(from: rider, to: $0.stop) }
    suggestedTurn =
      way?.turn
      ?? leg(at: legIndex + 1).flatMap {
        Way(through: rider.turns, to: $0.stop, in: rider.city)?.turn
      }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "courier")
    fields.add("seed", "What picked the jobs", \.shift.seed)
    fields.add("jobs", "The length of the shift", \.shift.jobs)
    fields.add("finished", "Whether the shift is over", \.isFinished)
    fields.add("leg", "The ride to the next stop", \.legStatus)
    fields.include(\.earnings)
    fields.include { StreetView(rider: $0.rider, suggested: $0.suggestedTurn) }
  }

  package var legStatus: LegStatus? {
    guard let leg else { return nil }
    let (city, metres) = (rider.city, way?.metres(from: rider) ?? 0)
    let left = allowedSeconds - legSeconds
    let needed = physics.power(at: Speed(metresPerSecond: metres / max(1, left)))
    let line = city.graph.line(
      rider.path + (way?.onward ?? []), from: rider.offset, to: rider.offset + min(metres, 600))
    return LegStatus(
      leg: leg, job: min(shift.jobs, legIndex / 2 + 1), address: city.label(leg.stop),
      point: city.point(leg.stop), metres: metres, allowedSeconds: allowedSeconds,
      secondsLeft: left, suggested: effort(leg),
      needed: leg.purpose == .deliver && left > 0 ? needed : nil, way: line)
  }

  package var suggestedPower: Power? { leg.map(effort) }

  /// The turn of the shortest way at the next junction, as ``steer(_:)`` takes it.
  package var suggestedChoice: String? { suggestedTurn.map { String($0.id) } }
}
