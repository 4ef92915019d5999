import BLECore
import FitnessDevices
import FitnessSimulator
import Training
import WatthouseBasics
import WatthouseEndpoints
import WatthouseHTTPServer
import WatthouseRoadService
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTestSupport

@testable import WatthouseRideService

extension RoadLibrary: CourseSource {}

/// A service on a virtual clock. Its "real" radio is in memory, and simulated devices are served on it.
struct TestProgram: Sendable {
  let clock = VirtualClock()
  let air = MemoryRadio(scheme: "air")
  /// Where other apps find the bridge.
  let outside = MemoryRadio()
  let simulator: Simulator
  let store: Store
  let events = EventHub()
  let host: RideHost
  let service: RideService
  /// How far the wall clock is ahead of the ride's.
  let wallOffset = Locked(1_700_000_000.0)

  init(
    folder: String? = nil, named: [String] = [], replaying capture: Capture? = nil,
    publisher: (any EventPublisher)? = nil
  ) throws {
    store = try Store(folder: folder ?? TemporaryFolder().path, spareFolders: [])
    simulator = Simulator(clock: clock)
    let replay = capture.map { [clock] in RideReplay($0, clock: clock) }
    let radio = Radio(replay?.central ?? air, clock: clock)
    let radios = Radios(
      real: radio, peripheral: outside, simulator: simulator, clock: clock,
      named: capture?.devices ?? named, replay: replay,
      checkId: { if $0.isDemoDevice { try Simulator.check($0) } })
    host = RideHost(
      radios: radios, store: store, events: publisher ?? events, courses: RoadLibrary(store)
    ) {
      [clock, wallOffset] in
      wallOffset.withLock { $0 } + clock.now.inSeconds
    }
    service = RideService(host: host) { _ in TestProgram.workout }
  }

  static let workout = try! Workout(
    name: "Steps",
    steps: [0.5, 1.2, 0.6, 1.0].map { .init(.time(seconds: 60), target: .init($0, .ftp)) })

  private struct Socket: Peripheral {
    let air: MemoryRadio, id: String, rssi: Int

    func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async {
      var advertisement = Advertisement(
        id: id, name: server.name, services: Set(server.advertised), rssi: rssi)
      advertisement.hasPrivateAddress = id.hasPrefix("air:phone")
      air.add(server, as: advertisement)
      await untilCancelled()
      await air.remove(id)
    }
  }

  func run<Value: Sendable>(
    with devices: [(kind: DeviceKind, id: String, rssi: Int)] = [],
    _ work: @Sendable () async throws -> Value
  ) async throws -> Value {
    try await clock.run {
      let served = devices.map { device in
        clock.spawn {
          try? await simulator.serve(
            device.kind, on: Socket(air: air, id: device.id, rssi: device.rssi))
        }
      }
      defer { for task in served { task.cancel() } }
      try await wait(0)
      let value = try await work()
      await host.close()
      return value
    }
  }

  func wait(_ seconds: Double) async throws { try await clock.sleep(for: .seconds(seconds)) }

  func read<Value: Sendable>(_ body: @escaping @Sendable (Database) throws -> Value) async throws
    -> Value
  {
    try await clock.withTimePaused { try await store.read(body) }
  }

  func start(athlete id: Int? = nil, workout: Workout? = TestProgram.workout) async throws
    -> RideHost.Running
  {
    var request = RideRequest(athlete: try await read { try $0.athlete(id: id) })
    request.workout = workout
    return try await host.start(request)
  }

  @discardableResult
  func send(_ method: Route.Method, _ path: String, _ body: JSON = [:]) async throws -> Response {
    try await clock.withTimePaused {
      try await Router(
        RideEndpoints(service).routes + DeviceEndpoints(service).routes
          + ButtonEndpoints(service).routes
      ).send(
        method, path, json: body)
    }
  }

  func inUse(athlete id: Int = 1) async -> [String] {
    await host.pool.view(of: id).devices.filter(\.isInUse).map(\.id).sorted()
  }

  func capture(of id: String) throws -> Capture {
    try Capture(
      text: String(decoding: try Files.read("\(store.path)/captures/\(id).jsonl"), as: UTF8.self))
  }

  static func replay(_ capture: Capture) async throws -> [Sample] {
    let program = try TestProgram(replaying: capture)
    return try await program.run { try await program.start(workout: nil).result().activity.samples }
  }
}
