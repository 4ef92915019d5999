import WatthouseBasics

/// The time that radios, drivers and simulators go by: the system's, or a ``VirtualClock``.
public protocol Timeline: Sendable {
  /// The time since some fixed moment. It never jumps with the wall clock.
  var now: Duration { get }

  /// Waits for a moment on this timeline. Throws if the task is cancelled.
  func sleep(until deadline: Duration) async throws

  /// Starts a task on this timeline. Use it in place of `Task { }`, which a virtual clock would not
  /// wait for. Child tasks need no such care.
  @discardableResult
  func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never>

  /// Waits for work that happens outside the timeline, such as disk access. Virtual time does not
  /// pass meanwhile. By default, it just runs the work.
  func withTimePaused<Value: Sendable>(_ work: @Sendable () async throws -> Value) async rethrows
    -> Value

  /// The earlier name of `withTimePaused(_:)`.
  @available(*, deprecated, renamed: "withTimePaused(_:)")
  func standingStill<Value: Sendable>(_ work: @Sendable () async throws -> Value) async rethrows
    -> Value
}

extension Timeline {
  /// Runs the work.
  public func withTimePaused<Value: Sendable>(_ work: @Sendable () async throws -> Value)
    async rethrows -> Value
  {
    try await work()
  }

  /// Calls ``withTimePaused(_:)``.
  @available(*, deprecated, renamed: "withTimePaused(_:)")
  public func standingStill<Value: Sendable>(_ work: @Sendable () async throws -> Value)
    async rethrows -> Value
  {
    try await withTimePaused(work)
  }

  /// Waits this long, up to a century. Throws if the task is cancelled.
  public func sleep(for duration: Duration) async throws {
    // The system's clock traps on a deadline such as `Int.max` seconds from now.
    let century = Duration.seconds(3_155_760_000 as Int64)
    try await sleep(until: now + min(max(duration, .zero), century))
  }

  /// Runs the work, or cancels it at the limit and throws ``BluetoothError/timedOut(_:)`` with `what`.
  public func withTimeout<Value: Sendable>(
    _ limit: Duration, for what: String = "answer",
    _ work: @escaping @Sendable () async throws -> Value
  ) async throws -> Value {
    try await race(work) {
      try await sleep(for: limit)
      throw BluetoothError.timedOut(what)
    }
  }
}

/// Real time, which goes on while the computer sleeps.
public struct SystemClock: Timeline {
  private static let origin = ContinuousClock.now
  private let speed: Double

  /// A `speed` above 1 makes a simulation run faster than life.
  public init(speed: Double = 1) { self.speed = speed }

  public var now: Duration {
    let origin = Self.origin
    return speed == 1 ? .now - origin : (.now - origin) * speed
  }

  public func sleep(until deadline: Duration) async throws {
    try await ContinuousClock().sleep(until: Self.origin + deadline / speed)
  }

  @discardableResult
  public func spawn(_ work: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Task(operation: work)
  }

  @available(*, deprecated, renamed: "withTimePaused(_:)")
  public func standingStill<Value: Sendable>(_ work: @Sendable () async throws -> Value)
    async rethrows -> Value
  {
    try await work()
  }
}

extension Timeline where Self == SystemClock {
  /// Real time.
  public static var system: SystemClock { SystemClock() }
}
