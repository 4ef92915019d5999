import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseStore
import WatthouseSystemCalls

/// A reflex trainer that drills can be run on: where to look for it, and what its results count as.
package struct DrillRunner: Sendable {
  let radio: Radio
  private let device: String?
  private let origin: DrillResult.Origin
  private var gpio: GPIOBoard?

  /// The trainer with this id or name on a radio, or else the nearest.
  package init(_ device: String?, on radio: Radio) {
    self.radio = radio
    self.device = device
    origin = device?.lowercased().hasPrefix("demo:") == true ? .demo : .real
  }

  /// A board of this process, reached over an in-memory link, so that it runs as any other does.
  init(_ board: any ReflexBoard, origin: DrillResult.Origin, clock: any Timeline) async {
    let (air, id) = (MemoryRadio(), "memory:board")
    let trainer = ReflexTrainer(board: board, clock: clock)
    air.add(await GATTServer(name: ReflexTrainer.name, services: [trainer]), id: id)
    radio = Radio(air, clock: clock)
    device = id
    self.origin = origin
    gpio = board as? GPIOBoard
  }

  /// Runs a drill, and saves each step before `onEvent` hears of it. Cancelling it is no error. A
  /// save that fails is tried again with the next step, and throws only at the end. `heartRates`
  /// gives the boxer's mean in each round so far.
  @discardableResult
  package func run(
    _ plan: DrillPlan, named name: String, seed: UInt32 = .random(in: 0...UInt32.max),
    for athleteId: Int, savingIn store: Store,
    onEvent: @escaping @Sendable (Coach.Event, DrillResult) async -> Void,
    heartRates: @escaping @Sendable () -> [Int: Double] = { [:] }
  ) async throws -> DrillResult {
    let result = Locked(DrillResult(athleteId: athleteId, origin: origin, name: name))
    @Sendable func save() async throws {
      result.withLock { $0.heartRatesBpm = heartRates() }
      let latest = result.withLock { $0 }
      guard !latest.responses.isEmpty else { return }
      let id = try await radio.clock.withTimePaused {
        try await store.write { try $0.save(latest) }
      }
      result.withLock { $0.id = id }
    }
    @Sendable func coach() async throws {
      try await Coach.run(plan, seed: seed, on: device, radio: radio) { event in
        result.withLock { $0.take(event, seed: seed) }
        if case .report = event { try? await save() }
        await onEvent(event, result.withLock { $0 })
      }
    }
    var failure: (any Error)?
    do {
      if let gpio { try await gpio.whileWorking(coach) } else { try await coach() }
    } catch {
      if !Task.isCancelled { failure = error }
    }
    try await save()
    if let failure { throw failure }
    return result.withLock { $0 }
  }
}

extension DrillResult {
  fileprivate mutating func take(_ event: Coach.Event, seed: UInt32) {
    switch event {
    case .started(let plan): start(plan, seed: seed, at: Int(saturating: LocalTime.unixNow))
    case .report(.step(let response)): responses.append(response)
    case .report(.falseStart): falseStarts += 1
    case .report(.end): isComplete = wasPunched
    case .report, .connection, .getReady: break
    }
  }
}
