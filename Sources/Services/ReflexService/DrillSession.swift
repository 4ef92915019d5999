import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// One drill for a queue of athletes, who take turns at one trainer. The service has one session at
/// a time, which every page sees.
package actor DrillSession {
  private let store: Store
  private let events: any EventPublisher
  private var task: Task<Void, Never>?
  private var state: DrillSessionState? { didSet { events.publish(.drillSession, view) } }

  init(store: Store, events: any EventPublisher) {
    self.store = store
    self.events = events
  }

  package var view: DrillSessionView { DrillSessionView(state: state) }

  /// Replaces the session, and starts its first turn.
  func begin(_ new: DrillSessionState) throws(Refusal) {
    try requireRest()
    state = new
    try start(turn: 0)
  }

  /// Any turn can be taken, or taken again.
  package func start(turn: Int) throws(Refusal) {
    try requireRest()
    guard var next = state, next.turns.indices.contains(turn) else {
      throw .notFound("there is no such turn: start a drill first")
    }
    let (runner, athlete) = (next.runner, next.turns[turn].athlete)
    let (drill, name) = (next.drill, next.name)
    (next.current, next.phase, next.turns[turn]) = (turn, .connecting, .init(athlete: athlete))
    state = next
    task = runner.radio.clock.spawn { [store] in
      do {
        try await runner.run(drill, named: name, for: athlete.id, savingIn: store) {
          await self.take($0)
        }
        await self.rest(problem: nil)
      } catch {
        await self.rest(problem: "\(error)")
      }
    }
  }

  /// Ends the turn that is under way, and returns once its steps are saved.
  package func stop() async {
    guard let task else { return }
    task.cancel()
    await task.value
  }

  package func close() async {
    while task != nil { await stop() }
    state = nil
  }

  private func requireRest() throws(Refusal) {
    guard task == nil else { throw .conflict("a drill is running: stop it first") }
  }

  private func take(_ event: Coach.Event) {
    guard var next = state else { return }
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
    state = next
  }

  private func rest(problem: String?) {
    task = nil
    guard var next = state else { return }
    (next.phase, next.turns[next.current].problem) = (.resting, problem)
    state = next
  }
}
