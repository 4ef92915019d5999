import Dispatch
import WatthouseBasics

/// Time that jumps to the next sleeper's deadline whenever all its tasks are waiting. So an hour
/// passes in moments, and things happen in the same order on every run.
///
/// The clock runs its tasks one at a time: those inside ``run(_:)``, their children, and those from
/// ``spawn(_:)``. Time moves only during ``run(_:)``. Even a sleep of no length waits until the other
/// tasks have done all that they can.
public final class VirtualClock: Timeline, TaskExecutor {
  private struct Sleeper {
    let deadline: Duration
    let key: Int
    let continuation: CheckedContinuation<Void, any Error>
  }

  private struct State {
    var now = Duration.zero
    var jobs: [UnownedJob] = []
    /// The next to wake is last.
    var sleepers: [Sleeper] = []
    var nextKey = 0
    var runs = 0
    var holds = 0
    var isDraining = false
    /// When time zero was, for a clock that keeps pace with the real one.
    var origin: ContinuousClock.Instant?
    var alarm: ContinuousClock.Instant?
  }

  private enum Step {
    case run([UnownedJob])
    case wake(Sleeper)
    case rest(Duration?)
  }

  @TaskLocal static var current: VirtualClock?

  private let state = Locked(State())
  private let queue = DispatchQueue(label: "VirtualClock")
  private let speed: Double?

  /// With a `speed`, time is held back to that many times real time. Without, it waits for nothing.
  public init(speed: Double? = nil) { self.speed = speed }

  public var now: Duration { state.withLock { $0.now } }

  /// Runs the work on this clock, and lets time pass until it returns.
  public func run<Value: Sendable>(_ work: @Sendable () async throws -> Value) async rethrows
    -> Value
  {
    try await withTaskExecutorPreference(self) {
      change { $0.runs += 1 }
      defer { change { $0.runs -= 1 } }
      return try await Self.$current.withValue(self) { try await work() }
    }
  }

  @discardableResult
  public func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Self.$current.withValue(self) { Task(executorPreference: self, operation: work) }
  }

  public func withTimePaused<Value: Sendable>(_ work: @Sendable () async throws -> Value)
    async rethrows -> Value
  {
    change { $0.holds += 1 }
    defer { change { $0.holds -= 1 } }
    return try await work()
  }

  @available(*, deprecated, renamed: "withTimePaused(_:)")
  public func standingStill<Value: Sendable>(_ work: @Sendable () async throws -> Value)
    async rethrows -> Value
  {
    try await withTimePaused(work)
  }

  public func sleep(until deadline: Duration) async throws {
    let key = state.withLock { state in
      state.nextKey += 1
      return state.nextKey
    }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        change { state in
          let deadline = max(deadline, state.now)
          let place = state.sleepers.lastIndex { $0.deadline > deadline }.map { $0 + 1 } ?? 0
          state.sleepers.insert(
            Sleeper(deadline: deadline, key: key, continuation: continuation), at: place)
        }
        if Task.isCancelled { cancelSleep(key) }
      }
    } onCancel: {
      cancelSleep(key)
    }
  }

  /// Takes a piece of a task. Only the Swift runtime calls this.
  public func enqueue(_ job: consuming ExecutorJob) {
    let job = UnownedJob(job)
    change { $0.jobs.append(job) }
  }

  private func cancelSleep(_ key: Int) {
    let sleeper = state.withLock { state in
      state.sleepers.firstIndex { $0.key == key }.map { state.sleepers.remove(at: $0) }
    }
    sleeper?.continuation.resume(throwing: CancellationError())
  }

  /// Changes the state, and sees to it that the clock looks at it again.
  private func change(_ body: (inout State) -> Void) {
    let wasDraining = state.withLock { state in
      body(&state)
      defer { state.isDraining = true }
      return state.isDraining
    }
    if !wasDraining { queue.async { self.drain() } }
  }

  private func drain() {
    while true {
      switch state.withLock(nextStep) {
      case .run(let jobs): for job in jobs { job.runSynchronously(on: asUnownedTaskExecutor()) }
      case .wake(let sleeper): sleeper.continuation.resume()
      case .rest(let wait):
        if let wait {
          queue.asyncAfter(deadline: .now() + wait / .seconds(1)) { self.change { $0.alarm = nil } }
        }
        return
      }
    }
  }

  private func nextStep(_ state: inout State) -> Step {
    if !state.jobs.isEmpty {
      defer { state.jobs = [] }
      return .run(state.jobs)
    }
    guard state.runs > 0, state.holds == 0, let next = state.sleepers.last else {
      state.isDraining = false
      return .rest(nil)
    }
    if let speed {
      let origin = state.origin ?? .now - state.now / speed
      state.origin = origin
      let due = origin + next.deadline / speed
      if due > .now {
        state.isDraining = false
        if let alarm = state.alarm, alarm <= due { return .rest(nil) }
        state.alarm = due
        return .rest(due - .now)
      }
    }
    state.now = next.deadline
    return .wake(state.sleepers.removeLast())
  }
}
