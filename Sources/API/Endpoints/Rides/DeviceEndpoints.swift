import FitnessDevices
import WatthouseBasics
import WatthouseRideService
import WatthouseRouting

/// The HTTP API of trainers and sensors.
package struct DeviceEndpoints: Sendable {
  package static let events: [Field] = [.event(.devices), .event(.packet)]
  private static let device = Field.string("device", "The device's id").required
  private static let isOn = Field.boolean("is_on", "On or off").required

  private struct Switch: Decodable { let isOn: Bool }

  private let service: RideService

  package init(_ service: RideService) { self.service = service }

  package var routes: [Route] { choiceRoutes + settingRoutes }

  private var choiceRoutes: [Route] {
    let pool = service.host.pool
    return [
      route(.get, "/api/devices", "List an athlete's devices") { await pool.load($1) },
      route(.post, "/api/devices/wake", "Connect an athlete's devices") { await pool.wake($1) },
      route(.post, "/api/devices/scan", "Look for devices") { await pool.startScan(for: $1) },
      route(
        .post, "/api/devices/use", "Connect and remember a device, or forget it",
        [Self.device, .boolean("in_use", "False forgets it").required]
      ) { request, id in
        struct Body: Decodable { let device: String, inUse: Bool }
        let body: Body = try request.decode()
        try await pool.use(body.device, isInUse: body.inUse, athleteId: id)
      },
      route(.post, "/api/devices/demo", "Swap an athlete's devices for simulated ones", [Self.isOn])
      {
        try await pool.setDemo(try $0.decode(Switch.self).isOn, athleteId: $1)
      },
      route(
        .post, "/api/devices/range", "Make a simulated device drop out or return",
        [Self.device, .boolean("in_range", "False makes it drop out").required]
      ) { request, _ in
        struct Body: Decodable { let device: String, inRange: Bool }
        let body: Body = try request.decode()
        try await pool.setInRange(body.inRange, device: body.device)
      },
      route(.put, "/api/bridge", "Offer an athlete's devices to other apps", [Self.isOn]) {
        try await $0.decode(Switch.self).isOn ? pool.startBridge(athleteId: $1) : pool.stopBridge()
      },
    ]
  }

  private var settingRoutes: [Route] {
    let pool = service.host.pool
    let settings = Field.partial(
      "settings", "A key that is left out gets its default", DeviceSettings.self)
    return [
      route(
        .put, "/api/devices/settings", "Set a device's wheel size, trainer curve and doubling",
        [Self.device, settings.required]
      ) { request, _ in
        struct Body: Decodable { let device: String, settings: DeviceSettings }
        let body: Body = try request.decode()
        try await pool.store(body.settings, of: body.device)
      },
      route(.post, "/api/devices/calibrate", "Start a spin-down or a zero offset", [Self.device]) {
        request, _ in
        struct Body: Decodable { let device: String }
        try await pool.calibrate(try request.decode(Body.self).device)
      },
      route(
        .put, "/api/ant-key", "Set the ANT+ network key",
        [.string("key", "16 hexadecimal digits, or empty to remove it").required]
      ) { request, _ in
        struct Body: Decodable { let key: String }
        try await pool.store(antKey: try request.decode(Body.self).key)
      },
      Route(
        .get, "/api/devices/curves", "List the built-in trainer curves and tyres",
        answer: "The choices"
      ) { _ in CurvesAndTyres() },
    ]
  }

  /// A route that acts for an athlete, and answers with that athlete's devices.
  private func route(
    _ method: Route.Method, _ path: String, _ summary: String, _ fields: [Field] = [],
    action: @escaping @Sendable (Request, _ athleteId: Int) async throws -> Void
  ) -> Route {
    Route(
      method, path, summary, query: [.athleteId], body: fields.isEmpty ? .none : .json(fields),
      answer: "The athlete's devices"
    ) { request -> DevicesView in
      let id = try await request.rider(of: service).id
      try await action(request, id)
      return await service.host.pool.view(of: id)
    }
  }
}

private struct CurvesAndTyres: JSONObject {
  struct Curve: JSONObject {
    let name: String
    let coefficients: [Double]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "The trainer's", \.name)
      fields.add("coefficients", "For a device's `curve_coefficients`", \.coefficients)
    }
  }

  struct Tyre: JSONObject {
    let name: String
    let metres: Double

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "Its size", \.name)
      fields.add("wheel_m", "Its circumference", \.metres)
    }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("curves", "Trainers whose power is known from their speed") { _ in
      TrainerCurve.named.map { Curve(name: $0.name, coefficients: $0.curve.coefficients) }
    }
    fields.add("tyres", "Common sizes") { _ in
      Distance.tyres.map { Tyre(name: $0.name, metres: $0.metres) }
    }
  }
}
