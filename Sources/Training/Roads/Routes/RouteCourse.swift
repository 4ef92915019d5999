import Training
import WatthouseBasics

/// A ride along a route, from its start to its end.
package struct RouteCourse: Course {
  /// The estimate of the finish follows the power of about this many seconds past.
  private static let memorySeconds = 120.0

  private let route: Route
  private let ghost: Ghost?
  private let entrant: Entrant
  private let physics: RoadPhysics
  private var metres: Double
  /// The time ridden. It stops at the finish.
  package private(set) var seconds: Double
  private var recentWatts: Double
  private var lastSpeed: Double?
  private var finishSeconds = 0.0

  /// Until the rider has shown a pace, the estimate of the finish supposes 70% of `ftp`.
  package init(
    route: Route, ftp: Power, mass: Mass, ghost: Ghost? = nil, entrant: Entrant = .init(),
    progress: CourseProgress = .init()
  ) {
    self.route = route
    self.ghost = ghost
    self.entrant = entrant
    physics = RoadPhysics(rider: mass)
    metres = (progress.distanceM ?? 0).clamped(to: 0...route.lengthMetres)
    seconds = max(0, progress.elapsedS ?? 0)
    recentWatts = progress.recentW ?? ftp.watts * 0.7
    estimateFinish()
  }

  package var name: String { route.name }
  package var position: Position { route.position(at: metres) }
  package var altitudeMetres: Double? { route.altitudeMetres(at: metres) }
  package var grade: Grade { route.grade(at: metres) }
  package var isFinished: Bool { metres >= route.lengthMetres }

  package var progress: CourseProgress {
    var saved = CourseProgress()
    (saved.distanceM, saved.elapsedS, saved.recentW) = (metres, seconds, recentWatts)
    return saved
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "route")
    fields.add("distance_m", "From the start") { $0.metres.rounded(places: 2) }
    fields.add("to_go_m", "To the end") { ($0.route.lengthMetres - $0.metres).rounded() }
    fields.add("grade_percent", "The slope here") { $0.grade.percent.rounded(places: 1) }
    fields.add("altitude_m", "The height here") { $0.altitudeMetres?.rounded() }
    fields.add("finish_in_s", "At the recent power") {
      $0.isFinished ? 0 : max(0, $0.finishSeconds - $0.seconds).rounded()
    }
    fields.add("finished", "Whether the end is reached", \.isFinished)
    fields.add("ghost", "The athlete's best ride of this route", \.ghostStatus)
    fields.include(\.entrant)
  }

  private var ghostStatus: Ghost.Status? {
    ghost.map {
      Ghost.Status(
        metres: min($0.metres(after: seconds), route.lengthMetres),
        gapSeconds: seconds - $0.seconds(to: metres))
    }
  }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let (step, interval) = (distance.metres, time.inSeconds)
    guard !isFinished, interval > 0, step >= 0, step.isFinite else { return [] }
    let isFirst = seconds == 0
    let toGo = route.lengthMetres - metres
    guard step < toGo else {
      metres = route.lengthMetres
      seconds += interval * toGo / step
      return [verdict]
    }
    notePower(speed: step / interval, over: interval)
    metres += step
    let isDue = ((seconds + interval) / 5).rounded(.down) > (seconds / 5).rounded(.down)
    seconds += interval
    if isDue { estimateFinish() }
    if isFirst, !route.hasElevation { return ["This route has no elevation, so it rides flat"] }
    return toGo > 1000 && toGo - step <= 1000 && metres > 1000 ? ["One kilometre to go"] : []
  }

  package mutating func steer(_ choice: String) {}

  private var verdict: String {
    guard let ghost else { return "Route finished" }
    let gap = Int(saturating: seconds - ghost.seconds(to: route.lengthMetres))
    guard gap != 0 else { return "Route finished, level with your best" }
    return gap < 0 ? "A new best, by \(-gap) s!" : "Route finished, \(gap) s behind your best"
  }

  /// A course is told only how far the rider got, so this works the power back from the motion.
  private mutating func notePower(speed: Double, over interval: Double) {
    defer { lastSpeed = speed }
    guard let lastSpeed else { return }
    let gained = physics.mass.kilograms * (speed * speed - lastSpeed * lastSpeed) / 2
    let holding = physics.power(at: Speed(metresPerSecond: speed), on: grade).watts
    let watts = holding + gained / interval / physics.efficiency
    let memory = min(Self.memorySeconds, seconds + 10)
    recentWatts += (watts - recentWatts) * min(1, interval / memory)
  }

  /// Rides the rest at the recent power, in at most 200 stretches.
  private mutating func estimateFinish() {
    let toGo = route.lengthMetres - metres
    let stretches = Int(saturating: toGo / 100).clamped(to: 1...200)
    let length = toGo / Double(stretches)
    let power = Power(watts: max(40, recentWatts))
    var speeds: [Int: Double] = [:]
    finishSeconds = seconds
    for stretch in 0..<stretches {
      let halfPercents = Int(
        saturating: route.grade(at: metres + (Double(stretch) + 0.5) * length).percent * 2)
      let grade = Grade(percent: Double(halfPercents) / 2)
      let speed = speeds[halfPercents] ?? physics.steadySpeed(at: power, on: grade).metresPerSecond
      speeds[halfPercents] = speed
      finishSeconds += length / speed
    }
  }
}
