import FitnessDevices
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

extension RideService {
  private static let device = Field.string("device", "The device's id").required
  private static let isOn = Field.boolean("is_on", "On or off").required
  private static let view = Route.Returns.json(
    "The athlete's devices",
    [
      .array("devices", "Those in use, then those that were found").required,
      .boolean("is_scanning", "Whether a scan is running"),
      .boolean("is_demo", "Whether the devices are simulated"),
      .string("problem", "Why Bluetooth cannot be used"),
      .object("bridge", "`is_on`, and any `problem`"),
    ])

  private struct Switch: Decodable { let isOn: Bool }

  var deviceRoutes: [Route] {
    let pool = host.pool
    return [
      route(.get, "/api/devices", "List an athlete's devices") { _, id in await pool.load(id) },
      route(.post, "/api/devices/wake", "Connect an athlete's devices") { _, id in
        await pool.wake(id)
      },
      route(.post, "/api/devices/scan", "Look for devices") { _, id in await pool.startScan(for: id)
      },
      route(
        .post, "/api/devices/use", "Connect and remember a device, or forget it",
        [Self.device, .boolean("in_use", "False forgets it").required]
      ) { request, id in
        struct Body: Decodable { let device: String, inUse: Bool }
        let body: Body = try request.decode()
        guard (1...300).contains(body.device.utf8.count) else {
          throw APIError.badRequest("\"device\" must have 1 to 300 characters")
        }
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
      route(
        .put, "/api/devices/settings", "Set a device's wheel size, trainer curve and doubling",
        [
          Self.device,
          .object(
            "settings",
            "`wheel_m`, `curve_coefficients`, `doubles_power`, `bike_kg`, `headwind_mps`"
          )
          .required,
        ]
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
      route(.put, "/api/bridge", "Offer an athlete's devices to other apps", [Self.isOn]) {
        try await $0.decode(Switch.self).isOn ? pool.startBridge(athleteId: $1) : pool.stopBridge()
      },
      Route(
        .get, "/api/devices/curves", "List the built-in trainer curves and tyres",
        returns: .json(
          "The choices",
          [
            .array("curves", "Each has `name` and `coefficients`"),
            .array("tyres", "Each has `name` and `wheel_m`"),
          ])
      ) { _ in
        .json([
          "curves": TrainerCurve.named.map {
            ["name": $0.name, "coefficients": $0.curve.coefficients] as JSON
          },
          "tyres": Distance.tyres.map { ["name": $0.name, "wheel_m": $0.metres] as JSON },
        ])
      },
    ]
  }

  /// A route that acts for an athlete, and answers with that athlete's devices.
  private func route(
    _ method: Route.Method, _ path: String, _ summary: String, _ fields: [Field] = [],
    action: @escaping @Sendable (Request, Int) async throws -> Void
  ) -> Route {
    Route(
      method, path, summary, query: [.athleteId], body: fields.isEmpty ? .none : .json(fields),
      returns: Self.view
    ) {
      let id = try await athlete(of: $0).id
      try await action($0, id)
      return .json(await host.pool.view(of: id))
    }
  }
}
