import Training

/// A rider, the way to their next stop, and how much help they get with it.
struct Navigator: Sendable {
  /// Nobody can answer a junction that follows another this closely, so it is picked for them.
  private static let reactionMetres = 25.0
  /// Turning round is suggested when it saves this much.
  private static let worthTurningMetres = 150.0

  private(set) var rider: StreetRider
  /// Whether the bike takes the way by itself. With no stop, it seeks unridden streets.
  private(set) var follows: Bool
  /// Whether the way is shown.
  private(set) var guides: Bool
  /// Makes the bike follow for a while, as its rider is busy with something else.
  private(set) var isHandsOff = false
  private var stop: Stop?
  private var way: Way?
  /// The distance to the stop after turning round, less the odometer.
  private var metresBack = Double.infinity

  init(_ rider: StreetRider, follows: Bool, guides: Bool, progress: CourseProgress) {
    self.rider = rider
    self.guides = progress.guides ?? guides
    self.follows = (progress.follows ?? follows) && self.guides
  }

  var progress: CourseProgress {
    var saved = rider.progress
    (saved.follows, saved.guides) = (follows, guides)
    return saved
  }

  var metresToGo: Double { way?.metres(from: rider) ?? 0 }
  var suggestedTurn: Arc? { guides ? way?.turn : nil }

  /// From the rider to the stop.
  var road: Road {
    Road(rider.city, arcs: rider.path + (way?.onward ?? []), from: rider.offset, metres: metresToGo)
  }

  var shouldTurnBack: Bool {
    guides && !follows && rider.canTurnBack
      && metresBack + rider.odometer + Self.worthTurningMetres < metresToGo
  }

  /// - Parameter keepsChoice: Leaves the next turn as it is, for a ride that is resumed.
  mutating func head(for stop: Stop?, isHandsOff: Bool = false, keepsChoice: Bool = false) {
    (self.stop, self.isHandsOff) = (stop, isHandsOff)
    findWay()
    if !keepsChoice { pickTurn() }
  }

  mutating func endHandsOff() { isHandsOff = false }

  /// Returns whether the rider came to the stop.
  mutating func advance(metres: Double) -> Bool {
    let junctions = rider.junctionsPassed
    let passages = rider.advance(metres: metres)
    let hasArrived = passages.contains { passage in
      guard let stop, passage.arc.edge == stop.edge else { return false }
      return passage.offsets.contains(rider.city.offset(of: stop, on: passage.arc))
    }
    if !hasArrived, rider.junctionsPassed != junctions {
      findWay()
      pickTurn()
    }
    return hasArrived
  }

  /// Takes what ``StreetRider/steer(_:)`` does, and `follow:` or `guide:` with `on` or `off`.
  mutating func steer(_ choice: String) {
    let path = rider.path
    switch choice {
    case "follow:on": (follows, guides) = (true, true)
    case "follow:off": follows = false
    case "guide:on": guides = true
    case "guide:off": (follows, guides) = (false, false)
    default:
      rider.steer(choice)
      if rider.path == path { return }
    }
    findWay()
    pickTurn()
  }

  private mutating func findWay() {
    way = stop.flatMap { Way(from: rider, to: $0) }
    metresBack = .infinity
    guard let stop, guides, !follows, rider.canTurnBack else { return }
    var turned = rider
    turned.steer("back")
    metresBack = (Way(from: turned, to: stop)?.metres(from: turned) ?? .infinity) - rider.odometer
  }

  private mutating func pickTurn() {
    guard stop != nil else { return follows ? rider.explore() : () }
    guard follows || isHandsOff || rider.metresToJunction < Self.reactionMetres,
      let turn = way?.turn
    else { return }
    rider.steer(String(turn.id))
  }
}
