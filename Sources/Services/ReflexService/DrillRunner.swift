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

  /// Runs a drill and saves it. The steps so far are saved too if it fails or the task is cancelled,
  /// which is no error.
  package func run(
    _ drill: Drill, named name: String, for athleteId: Int, savingIn store: Store,
    onEvent: @escaping @Sendable (Coach.Event) async -> Void
  ) async throws {
    let result = Locked(
      DrillResult(athleteId: athleteId, origin: origin, name: name, plannedSteps: drill.steps.count)
    )
    @Sendable func coach() async throws {
      try await Coach.run(drill, on: device, radio: radio) { event in
        result.withLock { result in
          if event == .started { result.startedAt = Int(saturating: LocalTime.unixNow) }
          if case .response(let response) = event { result.responses.append(response) }
        }
        await onEvent(event)
      }
    }
    var failure: (any Error)?
    do {
      if let gpio { try await gpio.whileWorking(coach) } else { try await coach() }
    } catch {
      if !Task.isCancelled { failure = error }
    }
    let finished = result.withLock { $0 }
    if !finished.responses.isEmpty { try await store.write { try $0.add(finished) } }
    if let failure { throw failure }
  }
}
