import WatthouseBasics
import WatthouseHTTPServer
import WatthouseReflexService
import WatthouseRouting
import WatthouseStore

/// The HTTP API of the reflex trainer.
package struct ReflexEndpoints: Sendable {
  package static let events: [Field] = [.event(.drillSession), .event(.screenLight)]
  private static let state =
    "The session, or `{}` if there is none. The event `reflex` carries it on each change"

  private let service: ReflexService
  private let records: DrillRecordEndpoints

  package init(_ service: ReflexService, store: Store) {
    self.service = service
    records = DrillRecordEndpoints(store: store)
  }

  package var routes: [Route] { sessionRoutes + records.routes }

  private var sessionRoutes: [Route] {
    let session = service.session
    return [
      Route(
        .get, "/api/reflex/boards", "Tell which reflex trainers can be used",
        answer: "The screen and the demo can always be used"
      ) { _ in ReflexBoards(service: service) },
      Route(.get, "/api/reflex/session", "Read the drill session", answer: Self.state) { _ in
        await session.view
      },
      Route(
        .post, "/api/reflex/session",
        "Run a drill for a queue of athletes, starting with the first",
        query: [.athleteId], body: .json(DrillSessionRequest.self), answer: Self.state
      ) { request -> DrillSessionView in
        let wish: DrillSessionRequest = try request.decode()
        let (name, drill) = try wish.draft.checked()
        let ids: [Int?] = try wish.athleteIds ?? [request.integer("athlete_id")]
        try await service.begin(drill, named: name, for: ids, device: wish.device)
        return await session.view
      },
      Route(
        .post, "/api/reflex/session/turns/{number}", "Start an athlete's turn, or repeat it",
        answer: Self.state
      ) { request -> DrillSessionView in
        try await session.start(turn: request.pathInteger("number"))
        return await session.view
      },
      Route(
        .post, "/api/reflex/session/stop", "Stop the turn, and save its steps", answer: Self.state
      ) { _ -> DrillSessionView in
        await session.stop()
        return await session.view
      },
      Route(.delete, "/api/reflex/session", "End the drill session") { _ in
        await session.close()
        return .noContent
      },
      Route(
        .post, "/api/reflex/session/punches", "Punch the on-screen board",
        body: .json(ScreenPunch.self)
      ) { request in
        let punch: ScreenPunch = try request.decode()
        service.punchScreen(
          target: Int(punch.target), after: .milliseconds(punch.reactionMs), flash: punch.flash)
        return .noContent
      },
    ]
  }
}

private struct ReflexBoards: JSONObject {
  let service: ReflexService

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("has_radio", "Whether Bluetooth trainers are looked for", \.service.hasRadio)
    fields.add(
      "gpio_target_count", "The size of the board that is wired to this machine",
      \.service.wiredTargetCount)
  }
}
