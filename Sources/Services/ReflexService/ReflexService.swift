import BLECore
import FitnessSimulator
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseReflex
import WatthouseRouting
import WatthouseStore

/// The coach's side of the reflex trainer: drills, sessions and results.
package struct ReflexService: Sendable {
  private static let demoDevice = "demo:reflex"
  private static let mostAthletes = 100

  let store: Store
  private let session: DrillSession
  private let real: Radio?
  private let demo: Radio
  private let screen: VirtualBoard
  private let screenStation: Station
  private let wired: (station: Station, targetCount: Int)?

  /// `real` is `nil` when only simulated devices are wanted. `board` is one that is wired to this machine.
  package init(
    store: Store, events: EventHub, real: Radio?, demo: Radio, board: (any ReflexBoard)?,
    clock: any Timeline = .system
  ) async {
    self.store = store
    self.real = real
    self.demo = demo
    session = DrillSession(store: store, events: events)
    screen = VirtualBoard(targetCount: Drill.targetCounts.upperBound, clock: clock) { flash, _ in
      events.publish("reflex_light", ["flash": flash?.number, "target": flash?.target])
    }
    screenStation = await Station(screen, origin: .screen, clock: clock)
    if let board {
      wired = (await Station(board, origin: .real, clock: clock), board.targetCount)
    } else {
      wired = nil
    }
  }

  package var routes: [Route] { sessionRoutes + drillRoutes + resultRoutes }

  /// When cancelled, it stops a drill that is under way and saves its steps.
  @Sendable package func run() async {
    await untilCancelled()
    await session.close()
  }

  private var sessionRoutes: [Route] {
    let state = Route.Returns.json(
      "The session, or `{}` if there is none. The event `reflex` carries it on each change",
      [
        .string("name", "The drill's name"), .array("steps", "The drill"),
        .string("device", "The trainer that was asked for"),
        .string("phase", "connecting, get_ready, running, reconnecting or resting"),
        .array("turns", "For each athlete: `athlete_id`, `name`, and later `score` or `problem`"),
        .integer("turn", "The present or latest turn, from 0"),
        .array("responses", "That turn's `step`, `target`, `outcome` and `reaction_ms` so far"),
      ])
    let plan: [Field] = [
      .array("athlete_ids", "The queue, of up to \(Self.mostAthletes). Absent: the one athlete"),
      .string(
        "device",
        "`gpio`, `screen`, `demo:reflex`, `nearest`, an address or the start of a name. Absent: "
          + "the wired board, or else the nearest"),
    ]
    let punch: [Field] = [
      .integer("flash", "From the `reflex_light` event that lit the target").required,
      .integer("target", "The target that was touched").required,
      .integer("reaction_ms", "From showing the light to the touch").required,
    ]
    let boards: [Field] = [
      .boolean("has_radio", "Whether Bluetooth trainers are looked for").required,
      .integer("gpio_target_count", "The size of the board that is wired to this machine"),
    ]
    return [
      Route(
        .get, "/api/reflex/boards", "Tell which reflex trainers can be used",
        returns: .json("The screen and the demo can always be used", boards)
      ) { _ in .json(["has_radio": real != nil, "gpio_target_count": wired?.targetCount]) },
      Route(.get, "/api/reflex/session", "Read the drill session", returns: state) { _ in
        .json(await session.json)
      },
      Route(
        .post, "/api/reflex/session",
        "Run a drill for a queue of athletes, starting with the first",
        query: [.athleteId], body: .json(NamedDrill.fields + plan), returns: state, handler: begin),
      Route(
        .post, "/api/reflex/session/turns/{number}", "Start an athlete's turn, or repeat it",
        returns: state
      ) { request in
        try await session.start(turn: request.pathInteger("number"))
        return .json(await session.json)
      },
      Route(.post, "/api/reflex/session/stop", "Stop the turn, and save its steps", returns: state)
      {
        _ in
        await session.stop()
        return .json(await session.json)
      },
      Route(.delete, "/api/reflex/session", "End the drill session") { _ in
        await session.close()
        return .noContent
      },
      Route(
        .post, "/api/reflex/session/punches", "Punch the on-screen board", body: .json(punch),
        handler: takePunch),
    ]
  }

  @Sendable private func begin(_ request: Request) async throws -> Response {
    struct Plan: Decodable {
      let athleteIds: [Int]?
      let device: String?
    }
    let (drill, plan) = (try NamedDrill(in: request), try request.decode(Plan.self))
    let ids: [Int?] = try plan.athleteIds ?? [request.integer("athlete_id")]
    guard (1...Self.mostAthletes).contains(ids.count) else {
      throw APIError.badRequest("choose 1 to \(Self.mostAthletes) athletes")
    }
    let device = plan.device ?? (wired != nil ? "gpio" : real == nil ? Self.demoDevice : "nearest")
    let station = try station(for: device)
    let athletes = try await store.read { database in try ids.map { try database.athlete(id: $0) } }
    try await session.begin(drill, for: athletes, device: device, at: station)
    return .json(await session.json)
  }

  private func station(for device: String) throws(APIError) -> Station {
    if device == "screen" { return screenStation }
    if device == "gpio" {
      if let wired { return wired.station }
      throw .conflict(
        "no board is wired to this machine: start the service with --leds and --sensors")
    }
    if device.lowercased().hasPrefix("demo:") {
      try APIError.blamingRequest { try Simulator.check(device) }
      return Station(device, on: demo)
    }
    guard let real else {
      throw .conflict("the service runs with demo devices only: start it without --demo")
    }
    return Station(device == "nearest" ? nil : device, on: real)
  }

  /// The page times the punch, so that the network's delay stays out of it.
  @Sendable private func takePunch(_ request: Request) throws -> Response {
    struct Touch: Decodable {
      let flash: Int
      let target: UInt8
      let reactionMs: UInt16
    }
    let touch: Touch = try request.decode()
    screen.punch(Int(touch.target), .milliseconds(touch.reactionMs), afterFlash: touch.flash)
    return .noContent
  }
}
