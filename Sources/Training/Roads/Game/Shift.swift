import Training
import WatthouseBasics

/// A courier's jobs. They depend on the city, the seed and their number, and on nothing about the
/// player, so that two people can ride the same shift.
package struct Shift: Sendable {

  /// The kinds of parcel are the kinds of interval.
  enum Parcel: String, JSONChoice {
    case standard, express, rush

    /// The share of FTP that gets it there just in time.
    var effort: Double {
      switch self {
      case .standard: 0.9
      case .express: 1.05
      case .rush: 1.25
      }
    }

    /// On a sparse map the nearest stop can be far, and nobody can sprint for miles.
    fileprivate func eased(toLast distance: Double) -> Parcel {
      Self.allCases.last { $0.effort <= effort && distance <= $0.metres * 1.5 } ?? .standard
    }

    fileprivate var metres: Double {
      switch self {
      case .standard: 2100
      case .express: 1300
      case .rush: 600
      }
    }
  }

  struct Leg: Sendable {
    enum Purpose: String, JSONChoice {
      case pickUp = "pick_up"
      case deliver
      case clockOff = "clock_off"
    }

    let purpose: Purpose
    let stop: Stop
    /// What is picked up or delivered.
    let parcel: Parcel?
    let fare: Int
  }

  private static let warmUpMetres = 1500.0
  private static let recoveryMetres = 900.0

  package let seed: Int
  package let jobs: Int
  let start: Stop
  /// A pick-up and a delivery for each job, and then an easy ride to the end.
  let legs: [Leg]

  package init(city: City, seed: Int, jobs: Int) {
    self.seed = seed
    self.jobs = jobs.clamped(to: CourseChoice.jobCounts)
    var planner = Planner(city: city, seed: seed)
    start = planner.stop
    var legs: [Leg] = []
    var parcels: [Parcel] = []
    for job in 0..<self.jobs {
      // Every three jobs have one of each kind, so that no shift is all sprints.
      if parcels.isEmpty { parcels = Parcel.allCases }
      let drawn = parcels.remove(at: planner.dice.roll(below: parcels.count))
      planner.move(about: job == 0 ? Self.warmUpMetres : Self.recoveryMetres)
      let pickUp = planner.stop
      let metres = planner.move(about: drawn.metres)
      let parcel = drawn.eased(toLast: metres)
      let fare = 5 * Int(saturating: (40 + metres / 25) * parcel.effort * parcel.effort / 5)
      legs.append(Leg(purpose: .pickUp, stop: pickUp, parcel: parcel, fare: fare))
      legs.append(Leg(purpose: .deliver, stop: planner.stop, parcel: parcel, fare: fare))
    }
    planner.move(about: Self.recoveryMetres)
    self.legs = legs + [Leg(purpose: .clockOff, stop: planner.stop, parcel: nil, fare: 0)]
  }
}

/// Walks from stop to stop as a perfect courier would.
private struct Planner {
  let city: City
  var dice: Dice
  private(set) var stop: Stop
  private var arc: Arc

  init(city: City, seed: Int) {
    self.city = city
    dice = Dice(seed: seed)
    stop = city.startingStop(dice: &dice)
    arc = stop.arc
  }

  /// Goes on to a stop at about this distance, or as near to it as a small map allows.
  @discardableResult
  mutating func move(about wanted: Double) -> Double {
    var search = ArcSearch(city.graph)
    search.pass(arc, at: -city.offset(of: stop, on: arc))
    var found: [(stop: Stop, arc: Arc, metres: Double)] = []
    var seen: Set<Int> = [arc.edge]
    while let (arc, metres) = search.next(), metres < wanted * 1.2 || found.isEmpty {
      search.pass(arc, at: metres)
      guard seen.insert(arc.edge).inserted, let stop = city.stop(on: arc) else { continue }
      found.append((stop, arc, metres + city.offset(of: stop, on: arc)))
    }
    guard let miss = found.map({ abs($0.metres - wanted) }).min() else { return 0 }
    let fitting = found.filter { abs($0.metres - wanted) <= miss + wanted * 0.15 }
    // Being sent to the street that one is on would be confusing.
    let ranks = fitting.map { city.label($0.stop) == city.label(stop) ? -1 : city.rank($0.stop) }
    let best = ranks.max()
    let next = dice.pick(from: zip(fitting, ranks).filter { $1 == best }.map(\.0))
    (stop, arc) = (next.stop, next.arc)
    return next.metres
  }
}

extension City {
  /// An address is better than a street's name, and that is better than nothing.
  fileprivate func rank(_ stop: Stop) -> Int {
    stop.address != 0 ? 2 : graph.street(stop.arc).name != 0 ? 1 : 0
  }

  /// Addresses are thickest in the middle of a town, which is where a ride should start.
  func startingStop(dice: inout Dice) -> Stop {
    let best = stops.lazy.map(rank).max()
    return dice.pick(from: stops.filter { rank($0) == best })
  }
}
