import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseStore
import WatthouseSystemCalls

/// A class: one drill for a queue of athletes, who take turns at one trainer. The service has one
/// at a time, which every page sees. Each change is saved before it is shown.
package actor DrillSession {
  package static let mostAthletes = 100
  package static let changeoversS = 1...300
  /// Straps are let go when a class has been left open for this long with no turn.
  private static let idleLimit = Duration.seconds(30 * 60)

  /// Signals when the coach has done something that may change ``wearers``.
  nonisolated let changes = Broadcaster<Void>(limit: 1)

  private let store: Store
  private let events: any EventPublisher
  private let boards: Boards
  private let clock: any Timeline
  private var state: DrillSessionState?
  private var turn: Task<Void, Never>?
  private var changeover: Task<Void, Never>?
  private var lastActiveAt = Duration.zero
  /// The heart rates of each round of the present turn.
  private let beats = Locked<[Int: [Double]]>([:])
  /// Writes can overtake each other, so each takes the newest value from here.
  private let unsaved = Locked<StoredClass?>(nil)

  init(store: Store, events: any EventPublisher, boards: Boards, clock: any Timeline) {
    self.store = store
    self.events = events
    self.boards = boards
    self.clock = clock
  }

  package var view: DrillSessionView { DrillSessionView(state: state) }

  var wearers: StrapWearers {
    guard let state, turn != nil || clock.now - lastActiveAt < Self.idleLimit else {
      return StrapWearers()
    }
    // A boxer who was skipped may not be here, and their strap may be on someone else.
    return StrapWearers(
      athletes: state.turns.filter { !$0.isSkipped }.map(\.athlete),
      isDemo: !boards.hasRadio && state.device.lowercased().hasPrefix("demo:"),
      classStart: state.startedAt)
  }

  func take(heartRates: [Int: Double], problems: [Int: String]) {
    guard let state else { return }
    if state.phase == .running, !state.isBetweenRounds,
      let rate = heartRates[state.turns[state.current].athlete.id]
    {
      beats.withLock { $0[state.round ?? 0, default: []].append(rate) }
    }
    guard heartRates != state.heartRates || problems != state.strapProblems else { return }
    self.state?.heartRates = heartRates
    self.state?.strapProblems = problems
    events.publish(.drillSession, view)
  }

  /// Takes up the class that was open when the service last ran. The store warns of its own faults.
  func restore() async {
    state = try? await store.read { [clock] in try StoredClass(in: $0)?.state(in: $0, clock: clock)
    }
    unsaved.withLock { [state] in $0 = state.map(StoredClass.init) }
  }

  /// Replaces the class. In `ids`, `nil` is the default athlete.
  package func begin(_ setup: ClassSetup, for ids: [Int?], startsNow: Bool) async throws {
    try Self.check(athletes: ids.count)
    try Self.check(changeoverS: setup.changeoverS)
    var named = setup
    named.device = setup.device ?? boards.defaultDevice
    let setup = named
    _ = try boards.runner(for: setup.device ?? "")
    let (athletes, targets) = try await store.read { records in
      try (ids.map { try records.athlete(id: $0) }, TargetNames(in: records))
    }
    try requireRest()
    endChangeover()
    state = DrillSessionState(
      setup: setup, startedAt: Int(saturating: LocalTime.unixNow), screenTargets: targets.count,
      turns: athletes.map { .init(athlete: $0) }, clock: clock)
    if startsNow { try await start(turn: 0) } else { await announce() }
  }

  /// Any turn can be taken, or taken again.
  package func start(turn number: Int) async throws {
    try requireRest()
    var next = try open(turn: number)
    let runner = try boards.runner(for: next.device)
    endChangeover()
    next.start(turn: number, on: runner.radio.clock)
    state = next
    let (plan, name, athlete) = (next.planForBoard, next.setup.name, next.turns[number].athlete)
    beats.withLock { $0 = [:] }
    turn = next.clock.spawn { [store, beats] in
      var problem: String?
      do {
        let result = try await runner.run(plan, named: name, for: athlete.id, savingIn: store) {
          await self.take($0, result: $1)
        } heartRates: {
          beats.withLock { $0.compactMapValues(\.average) }
        }
        if !result.wasPunched, !Task.isCancelled {
          problem =
            "nothing was punched, so the turn does not count: check the sensors, or skip the boxer"
        }
      } catch {
        problem = "\(error)"
      }
      await self.endTurn(problem: problem)
    }
    await announce()
  }

  /// Ends the turn that is under way, or the wait for the next, and returns once all is saved.
  package func stop() async {
    if let turn {
      turn.cancel()
      await turn.value
    }
    guard changeover != nil else { return }
    endChangeover()
    await announce()
  }

  /// A turn that is under way is stopped, and the class goes on to the next.
  package func skip(turn number: Int) async throws {
    _ = try open(turn: number)
    let wasUp = turn != nil && state?.current == number
    let goesOn = wasUp || (changeover != nil && state?.nextTurn == number)
    if wasUp { await stop() }
    var next = try open(turn: number)
    guard next.turns[number].result?.isComplete != true else {
      throw Refusal.conflict("\(next.turns[number].athlete.name) has had this turn already")
    }
    next.turns[number].isSkipped = true
    state = next
    if goesOn { beginChangeover() }
    await announce()
  }

  /// Puts an athlete at the end of the queue.
  package func add(athleteId: Int) async throws {
    let athlete = try await store.read { try $0.athlete(id: athleteId) }
    let turns = try open(turn: 0).turns
    guard !turns.contains(where: { $0.athlete.id == athleteId }) else {
      throw Refusal.conflict("\(athlete.name) is in the class already")
    }
    try Self.check(athletes: turns.count + 1)
    state?.turns.append(.init(athlete: athlete))
    await announce()
  }

  /// With `nil`, each turn waits for the coach.
  package func setChangeover(seconds: Int?) async throws {
    try Self.check(changeoverS: seconds)
    _ = try open(turn: 0)
    state?.setup.changeoverS = seconds
    if seconds == nil { endChangeover() }
    await announce()
  }

  package func close() async {
    while turn != nil || changeover != nil { await stop() }
    state = nil
    await announce()
  }

  private func open(turn number: Int) throws(Refusal) -> DrillSessionState {
    guard let state, state.turns.indices.contains(number) else {
      throw .notFound("there is no such turn: start a drill first")
    }
    return state
  }

  private func requireRest() throws(Refusal) {
    guard turn == nil else { throw .conflict("a drill is running: stop it first") }
  }

  private static func check(athletes count: Int) throws(Refusal) {
    guard (1...mostAthletes).contains(count) else {
      throw .invalid("choose 1 to \(mostAthletes) athletes")
    }
  }

  private static func check(changeoverS seconds: Int?) throws(Refusal) {
    guard changeoversS.contains(seconds ?? 1) else {
      throw .invalid("the time between turns must be from 1 to \(changeoversS.upperBound) s")
    }
  }

  private func take(_ event: Coach.Event, result: DrillResult) async {
    state?.take(event, result: result)
    await announce()
  }

  private func endTurn(problem: String?) async {
    var standing: PersonalStanding?
    if let state, let result = state.turns[state.current].result, result.isComplete {
      standing = try? await state.clock.withTimePaused { [store] in
        try await store.read { try PersonalStanding(of: result, in: $0) }
      }
    }
    turn = nil
    state?.endTurn(problem: problem, standing: standing)
    if problem == nil, !Task.isCancelled { beginChangeover() }
    await announce()
  }

  private func beginChangeover() {
    endChangeover()
    guard let state, let seconds = state.setup.changeoverS, state.nextTurn != nil else { return }
    let end = state.clock.now + .seconds(seconds)
    self.state?.timerEnd = end
    changeover = state.clock.spawn {
      try? await state.clock.sleep(until: end)
      await self.followOn()
    }
  }

  private func endChangeover() {
    guard let changeover else { return }
    changeover.cancel()
    self.changeover = nil
    state?.timerEnd = nil
  }

  private func followOn() async {
    guard !Task.isCancelled else { return }
    changeover = nil
    state?.timerEnd = nil
    guard let number = state?.nextTurn else { return await announce() }
    do { try await start(turn: number) } catch {
      state?.turns[number].problem = "\(error)"
      await announce()
    }
  }

  /// Saves the class if it has changed, and tells the pages. A class goes on when the disk fails.
  private func announce() async {
    lastActiveAt = clock.now
    changes.send(())
    let stored = state.map(StoredClass.init)
    if unsaved.withLock({ $0 }) != stored || state?.warning != nil {
      unsaved.withLock { $0 = stored }
      do {
        try await (state?.clock ?? clock).withTimePaused { [store, unsaved] in
          try await store.write { try StoredClass.save(unsaved.withLock { $0 }, in: $0) }
        }
        state?.warning = nil
      } catch {
        state?.warning = "the class can't be saved: \(error)"
      }
    }
    events.publish(.drillSession, view)
  }
}
