import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseRouting
import WatthouseStore

/// One drill for a queue of athletes, who take turns at one trainer. The service has one session at
/// a time, which every page sees.
actor DrillSession {
  private enum Phase: String {
    case connecting
    case getReady = "get_ready"
    case running
    /// The trainer runs on, out of range.
    case reconnecting
    /// No turn is under way.
    case resting
  }

  private struct Turn {
    let athlete: Athlete
    var responses: [StepResponse] = []
    var problem: String?

    var json: JSON {
      [
        "athlete_id": athlete.id, "name": athlete.name, "problem": problem,
        "score": responses.isEmpty ? nil : DrillScore(responses).json,
      ]
    }
  }

  private struct Plan {
    let drill: NamedDrill
    let device: String
    let station: Station
    var turns: [Turn]
    var current = 0
    var phase = Phase.resting
  }

  private let store: Store
  private let events: EventHub
  private var task: Task<Void, Never>?
  private var plan: Plan? { didSet { events.publish("reflex", json) } }

  init(store: Store, events: EventHub) {
    self.store = store
    self.events = events
  }

  /// An empty object when there is no session.
  var json: JSON {
    guard let plan else { return [:] }
    return plan.drill.json.merging([
      "device": plan.device, "phase": plan.phase.rawValue, "turn": plan.current,
      "turns": plan.turns.map(\.json), "responses": plan.turns[plan.current].responses.map(\.json),
    ])
  }

  /// Replaces the session, and starts its first turn.
  func begin(_ drill: NamedDrill, for athletes: [Athlete], device: String, at station: Station)
    throws(APIError)
  {
    try requireRest()
    plan = Plan(
      drill: drill, device: device, station: station, turns: athletes.map { Turn(athlete: $0) })
    try start(turn: 0)
  }

  /// Any turn can be taken, or taken again.
  func start(turn: Int) throws(APIError) {
    try requireRest()
    guard var next = plan, next.turns.indices.contains(turn) else {
      throw .notFound("there is no such turn: start a drill first")
    }
    let (station, drill, athlete) = (next.station, next.drill, next.turns[turn].athlete)
    (next.current, next.phase, next.turns[turn]) = (turn, .connecting, Turn(athlete: athlete))
    plan = next
    task = station.radio.clock.spawn { [store] in
      do {
        try await station.run(drill.drill, named: drill.name, for: athlete.id, savingIn: store) {
          await self.take($0)
        }
        await self.rest(problem: nil)
      } catch {
        await self.rest(problem: "\(error)")
      }
    }
  }

  /// Ends the turn that is under way, and returns once its steps are saved.
  func stop() async {
    guard let task else { return }
    task.cancel()
    await task.value
  }

  func close() async {
    while task != nil { await stop() }
    plan = nil
  }

  private func requireRest() throws(APIError) {
    guard task == nil else { throw .conflict("a drill is running: stop it first") }
  }

  private func take(_ event: Coach.Event) {
    guard var next = plan else { return }
    switch event {
    case .getReady: next.phase = .getReady
    case .started: next.phase = .running
    case .response(let response): next.turns[next.current].responses.append(response)
    case .connection(let status) where status.state == .lost:
      next.phase = [.running, .reconnecting].contains(next.phase) ? .reconnecting : .connecting
    case .connection(let status):
      guard status.state == .ready, next.phase == .reconnecting else { return }
      next.phase = .running
    }
    plan = next
  }

  private func rest(problem: String?) {
    task = nil
    guard var next = plan else { return }
    (next.phase, next.turns[next.current].problem) = (.resting, problem)
    plan = next
  }
}
