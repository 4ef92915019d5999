import Training
import WatthouseBasics

/// Each kind of parcel asks for its own way of riding.
package enum ParcelKind: String, JSONChoice, Codable {
  case plain, fragile, heavy, hot, multi

  var hint: String {
    switch self {
    case .plain: "Beat the clock"
    case .fragile: "Hold a steady power, or it breaks"
    case .heavy: "Every street is 2% steeper"
    case .hot: "The pay falls by the second"
    case .multi: "Three drops, three deadlines"
    }
  }

  /// The slope that its weight adds.
  var loadPercent: Double { self == .heavy ? 2 : 0 }

  /// How it changes a job's distance, share of FTP and fare.
  fileprivate var terms: (distance: Double, effort: Double, fare: Double) {
    switch self {
    case .plain: (1, 0, 1)
    case .fragile: (1, -0.03, 1.35)
    case .heavy: (0.7, 0.04, 1.55)
    case .hot: (0.55, 0.17, 1)
    case .multi: (1.1, 0, 1.15)
    }
  }
}

/// A job that a courier can take.
struct Offer: Hashable, Codable, Sendable {
  var kind = ParcelKind.plain
  /// From 1 for near and easy to 3 for far and hard.
  let stars: Int
  let fare: Int
  /// The power that is just in time.
  let watts: Double
  /// Where it goes. A workout's job finds each drop as it comes to it.
  var stops: [Stop] = []
  let drops: Int
  var metres = 0.0
  var climbMetres = 0.0
  var seconds = 0.0
  var newShare = 0.0

  /// - Parameter metres: On the flat, or what takes as long.
  static func fare(metres: Double, effort: Double, times factor: Double = 1) -> Int {
    5 * max(1, Int(saturating: (20 + metres / 14) * effort * effort * factor / 5))
  }
}

extension Difficulty {
  /// How it changes the power that a job asks for, and its fare.
  fileprivate var terms: (effort: Double, fare: Double) {
    switch self {
    case .easy: (0.8, 0.75)
    case .normal: (1, 1)
    case .hard: (1.1, 1.3)
    }
  }
}

/// Makes the three jobs that wait at a pick-up. Their stops depend on the city, the dice and the
/// place, and on nothing about the player, so that two people can ride the same shift.
struct OfferMaker {
  private static let sizes: [(metres: Double, effort: Double)] = [
    (600, 0.85), (1200, 0.95), (2000, 1.03),
  ]

  let rider: StreetRider
  let physics: RoadPhysics
  let ftp: Power
  let difficulty: Difficulty

  func offers(at pickUp: Place, dice: inout Dice) -> [Offer] {
    var kinds = ParcelKind.allCases
    return Self.sizes.indices.map { size in
      // Three drops need room between them.
      let kind = dice.pick(from: kinds.filter { size > 0 || $0 != .multi })
      kinds.removeAll { $0 == kind }
      return offer(kind, size: size, from: pickUp, dice: &dice)
    }
  }

  private func offer(_ kind: ParcelKind, size: Int, from start: Place, dice: inout Dice) -> Offer {
    let (wanted, drops) = (Self.sizes[size].metres * kind.terms.distance, kind == .multi ? 3 : 1)
    var trips: [Trip] = []
    for _ in 0..<drops {
      trips.append(
        rider.city.trip(from: trips.last?.end ?? start, about: wanted / Double(drops), dice: &dice))
    }
    func sum(_ value: (Trip) -> Double) -> Double { trips.reduce(0) { $0 + value($1) } }
    // On a sparse map the nearest stop can be far, and nobody can sprint for miles.
    let isStretched = sum(\.flatMetres) > wanted * 1.5
    let effort = isStretched ? Self.sizes[0].effort : Self.sizes[size].effort + kind.terms.effort
    let watts = (ftp.watts * effort * difficulty.terms.effort).rounded()
    let fare = Offer.fare(
      metres: sum(\.flatMetres), effort: effort, times: kind.terms.fare * difficulty.terms.fare)
    let arcs = trips.flatMap(\.road.arcs)
    return Offer(
      kind: kind, stars: size + 1, fare: fare, watts: watts, stops: trips.map(\.stop), drops: drops,
      metres: sum(\.road.metres).rounded(), climbMetres: sum(\.road.climbMetres).rounded(),
      seconds: sum {
        Pace(on: $0.road, physics: physics, watts: watts, from: 6, loadPercent: kind.loadPercent)
          .seconds
      },
      newShare: (rider.graph.metres(arcs.filter(rider.isNew)) / rider.graph.metres(arcs)).rounded(
        places: 2))
  }
}
