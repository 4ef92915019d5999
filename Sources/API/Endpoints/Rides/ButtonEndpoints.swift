import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRideService
import WatthouseRouting

/// The HTTP API of handlebar controllers, gamepads and remotes.
package struct ButtonEndpoints: Sendable {
  package static let events: [Field] = [.event(.button)]
  private static let button = Field.string("button", "The button's name").required
  private static let list = "What the athlete's buttons do"

  private let service: RideService

  package init(_ service: RideService) { self.service = service }

  package var routes: [Route] {
    let pool = service.host.pool
    return [
      Route(.get, "/api/buttons", "List what buttons do", query: [.athleteId], answer: Self.list) {
        await pool.buttons(of: try await $0.rider(of: service).id)
      },
      Route(
        .put, "/api/buttons", "Give a button an action", query: [.athleteId],
        body: .json([Self.button, .value("action", "What it is to do", ButtonAction.self).required]
        ),
        answer: Self.list
      ) { request -> ButtonList in
        struct Body: Decodable { let button: String, action: ButtonAction }
        let (body, id) = (try request.decode(Body.self), try await request.rider(of: service).id)
        try await pool.assign(body.action, to: body.button, athleteId: id)
        return await pool.buttons(of: id)
      },
      Route(
        .delete, "/api/buttons", "Give every button its default action", query: [.athleteId],
        answer: Self.list
      ) { request -> ButtonList in
        let id = try await request.rider(of: service).id
        try await pool.assign(nil, to: nil, athleteId: id)
        return await pool.buttons(of: id)
      },
      Route(
        .post, "/api/rides/{id}/buttons", "Press a button of a gamepad or a remote in a ride",
        body: .json([Self.button]), answer: "The ride after it"
      ) { request -> LiveRide in
        struct Body: Decodable { let button: String }
        let session = try await service.session(ofRide: request.path("id"))
        try await pool.press(try request.decode(Body.self).button, in: session)
        return await session.live
      },
      Route(
        .post, "/api/devices/press", "Press a button of a simulated controller",
        body: .json([.string("device", "The controller's id").required, Self.button])
      ) { request in
        struct Body: Decodable { let device: String, button: String }
        let body: Body = try request.decode()
        try await pool.press(body.button, onDemoDevice: body.device)
        return .noContent
      },
    ]
  }
}
