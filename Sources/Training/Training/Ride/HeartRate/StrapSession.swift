import WatthouseBasics

/// A session that goes by a heart rate strap alone. It uses no machine, and its clock starts with
/// the first beat.
package struct StrapSession: Hashable, Codable, Sendable {
  /// What it is saved as.
  package var sport: Sport
  /// Set for a round timer, whose workout is ``Rounds/workout()``.
  package var rounds: Rounds?
  /// Whether it gives a ``MorningReading``, and no activity.
  package var isMorningReading = false

  package init(sport: Sport, rounds: Rounds? = nil) { (self.sport, self.rounds) = (sport, rounds) }

  package static var morningReading: Self {
    var session = Self(sport: .generic)
    session.isMorningReading = true
    return session
  }

  /// What it is called if it has no workout.
  package var name: String {
    if isMorningReading { return "Morning reading" }
    guard sport != .generic else { return "Heart rate session" }
    let words = sport.rawValue.replacing("_", with: " ")
    return words.prefix(1).uppercased() + words.dropFirst()
  }

  package var discipline: Discipline {
    var discipline = Discipline.heartRateAlone
    discipline.sport = sport
    return discipline
  }
}

/// The session that a ride becomes if all its devices turn out to be straps.
package struct PossibleStrapSession: Hashable, Codable, Sendable {
  let session: StrapSession
  let deviceCount: Int

  package init(_ session: StrapSession, deviceCount: Int) {
    (self.session, self.deviceCount) = (session, deviceCount)
  }
}

extension Sport {
  /// Those that a strap session can be saved as. A FIT file can state each.
  package static let forStraps = [
    generic, running, walking, cycling, rowing, strength, boxing, Sport(rawValue: "hiking"),
    Sport(rawValue: "fitness_equipment"),
  ]
}

extension Workout {
  /// Whether it has targets, and they are all heart rates.
  package var isByHeartRate: Bool {
    let targets = steps.compactMap(\.target)
    return !targets.isEmpty && targets.allSatisfy(\.unit.isHeartRate)
  }
}

/// The plan of a round timer.
package struct Rounds: Hashable, Codable, Sendable {
  package let count: Int
  package let roundS: Int
  package let restS: Int

  package init(count: Int, roundS: Int, restS: Int) {
    (self.count, self.roundS, self.restS) = (count, roundS, restS)
  }

  /// Ten seconds to get ready, the rounds with rests between them, and a minute to recover.
  package func workout() throws(Refusal) -> Workout {
    guard (1...99).contains(count), (10...3600).contains(roundS), (0...3600).contains(restS) else {
      throw .invalid(
        "a round timer has 1 to 99 rounds of 10 s to an hour, and rests of up to an hour")
    }
    func rest(_ seconds: Int) -> Workout.Step {
      .init(.time(seconds: Double(seconds)), role: .rest)
    }
    var steps = [rest(10)]
    for number in 1...count {
      steps.append(.init(.time(seconds: Double(roundS))))
      if number < count, restS > 0 { steps.append(rest(restS)) }
    }
    let length = "\(roundS / 60):\(roundS % 60 < 10 ? "0" : "")\(roundS % 60)"
    let name = "\(count) \(count == 1 ? "round" : "rounds") of \(length)"
    do {
      return try Workout(name: name, steps: steps + [rest(60)])
    } catch {
      throw .invalid(error.description)
    }
  }
}

extension Rounds: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("count", "From 1 to 99", \.count)
    fields.add("round_s", "The length of each, from 10 to 3,600", \.roundS)
    fields.add("rest_s", "The time between two, from 0 to 3,600", \.restS)
  }
}
