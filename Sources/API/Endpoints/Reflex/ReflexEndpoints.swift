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
  private let store: Store

  package init(_ service: ReflexService, store: Store) {
    self.service = service
    self.store = store
  }

  package var routes: [Route] {
    sessionRoutes + DrillRecordEndpoints(store: store).routes + GymEndpoints(store: store).routes
  }

  private var sessionRoutes: [Route] {
    let session = service.session
    return [
      Route(
        .get, "/api/reflex/boards", "Tell which reflex trainers can be used",
        answer: "The screen and the demo can always be used"
      ) { _ in ReflexBoards(boards: service.boards) },
      Route(.get, "/api/reflex/session", "Read the drill session", answer: Self.state) { _ in
        await session.view
      },
      Route(
        .post, "/api/reflex/session",
        "Run a drill for a queue of athletes, starting with the first",
        query: [.athleteId], body: .json(DrillSessionRequest.self), answer: Self.state
      ) { request -> DrillSessionView in
        let wish: DrillSessionRequest = try request.decode()
        let ids: [Int?] = try wish.athleteIds ?? [request.integer("athlete_id")]
        try await session.begin(wish.setup(), for: ids, startsNow: wish.startsNow ?? true)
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
        .post, "/api/reflex/session/turns/{number}/skip", "Pass over an athlete's turn",
        answer: Self.state
      ) { request -> DrillSessionView in
        try await session.skip(turn: request.pathInteger("number"))
        return await session.view
      },
      Route(
        .post, "/api/reflex/session/turns", "Add an athlete to the queue",
        body: .json(LateAthlete.self), answer: Self.state
      ) { request -> DrillSessionView in
        try await session.add(athleteId: request.decode(LateAthlete.self).athleteId)
        return await session.view
      },
      Route(
        .put, "/api/reflex/session/changeover", "Choose whether turns follow by themselves",
        body: .json(Changeover.self), answer: Self.state
      ) { request -> DrillSessionView in
        try await session.setChangeover(seconds: request.decode(Changeover.self).changeoverS)
        return await session.view
      },
      Route(
        .post, "/api/reflex/session/stop", "Stop the turn, or the wait for the next",
        answer: Self.state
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
        switch (punch.flash, punch.reactionMs) {
        case (let flash?, let ms?):
          service.boards.punchScreen(
            target: Int(punch.target), after: .milliseconds(ms), flash: flash)
        case (nil, nil): service.boards.punchDarkScreen(target: Int(punch.target))
        default: throw Refusal.invalid("give both \"flash\" and \"reaction_ms\", or neither")
        }
        return .noContent
      },
    ]
  }
}

private struct ReflexBoards: JSONObject {
  let boards: Boards

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("has_radio", "Whether Bluetooth trainers are looked for", \.boards.hasRadio)
    fields.add(
      "gpio_target_count", "The size of the board that is wired to this machine",
      \.boards.wiredTargetCount)
  }
}
