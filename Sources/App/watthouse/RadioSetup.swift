import BLECore
import FitnessSimulator
import WatthouseCommandTable
import WatthouseFileDecoding
import WatthouseRideService
import WatthouseStore
import WatthouseSystemCalls

/// The radios and the clock that a command's `--device` and `--speed` flags call for.
struct RadioSetup: Sendable {
  let clock: any Timeline
  /// Reaches every device that is named or, if none is, the real ones.
  let radio: Radio
  /// The devices that are named, with those of a capture in its place.
  let devices: [String]
  let simulator: Simulator
  private let script: RideReplay?
  private let isDemoOnly: Bool
  private let peripheral: any Peripheral

  var replay: ReplayCentral? { script?.central }

  var radios: Radios {
    Radios(
      real: isDemoOnly ? nil : radio, peripheral: peripheral, simulator: simulator, clock: clock,
      named: devices, replay: script, checkId: checkDeviceId)
  }

  /// `makeClock` is given the speed: infinite for `max`, and `nil` for real time with real devices.
  fileprivate init(
    _ invocation: Invocation, devices named: [String], makeClock: (Double?) throws -> any Timeline
  ) throws {
    let files = named.filter { $0.hasPrefix("replay:") }.map {
      String($0.dropFirst("replay:".count))
    }
    let others = named.filter { !$0.hasPrefix("replay:") }
    guard files.count <= 1 else { throw UsageError("one capture can be replayed at a time") }
    for id in others {
      do { try checkDeviceId(id) } catch { throw UsageError("\(error)") }
    }
    let hasReal = named.isEmpty ? !invocation.has(.demo) : !others.allSatisfy(\.isDemoDevice)
    if hasReal, invocation.has(.demo) { throw UsageError("--demo goes with demo devices only") }
    if hasReal, invocation.has(.speed) {
      throw UsageError("--speed needs demo or replay devices, since real ones keep real time")
    }
    let isMax = invocation.string(.speed) == "max"
    let speed = isMax ? .infinity : try invocation.number(.speed, in: 0.01...10_000)
    let clock = try makeClock(hasReal ? nil : speed ?? 1)

    self.clock = clock
    peripheral = realPeripheral(adapter: invocation.string(.adapter))
    simulator = Simulator(clock: clock)
    script = try files.first.map { RideReplay(try Capture(path: $0), clock: clock) }
    var seen = Set<String>()
    devices = ((script?.capture.devices ?? []) + others).filter { seen.insert($0).inserted }
    isDemoOnly = !hasReal && script == nil
    var centrals: [any Central] = script.map { [$0.central] } ?? []
    if hasReal {
      centrals += realCentrals(
        adapter: invocation.string(.adapter), antStick: invocation.string(.antStick)
      ) {
        await invocation.storedAntKey()
      }
    }
    if isDemoOnly || others.contains(where: \.isDemoDevice) { centrals.append(simulator.central) }
    radio = Radio(centrals, clock: clock)
  }
}

@Sendable private func checkDeviceId(_ id: String) throws {
  try id.isDemoDevice ? Simulator.check(id) : checkRealDeviceId(id)
}

extension Invocation {
  /// Runs a command's work on the setup's clock, and cancels it when the process is told to end.
  func withRadioSetup<Result: Sendable>(
    devices: [String]? = nil, _ work: @escaping @Sendable (RadioSetup) async throws -> Result
  ) async throws -> Result {
    let setup = try RadioSetup(self, devices: devices ?? strings(.device)) { speed in
      guard let speed else { return SystemClock() }
      return VirtualClock(speed: speed.isFinite ? speed : nil)
    }
    return try await Signals.cancellingOnTermination {
      guard let clock = setup.clock as? VirtualClock else { return try await work(setup) }
      return try await clock.run { try await work(setup) }
    }
  }

  /// Requests come at any moment, so a service's clock runs steadily.
  func serviceRadioSetup() throws -> RadioSetup {
    try RadioSetup(self, devices: strings(.device)) { speed in
      guard speed != .infinity else { throw UsageError("serve takes a number for --speed") }
      return SystemClock(speed: speed ?? 1)
    }
  }

  /// The store, unless there is no data folder yet: merely looking at devices makes none.
  func existingStore() -> Store? {
    Files.status(dataFolder) == nil ? nil : try? Store(folder: dataFolder)
  }

  func storedAntKey() async -> String? { try? await existingStore()?.read { try $0.antKey() } }
}

extension Capture {
  fileprivate init(path: String) throws {
    let bytes = try Files.read(path, limit: 128 << 20)
    do { try self.init(text: String(fileBytes: bytes)) } catch {
      throw CommandFailure("\(path), \(error)")
    }
    guard !devices.isEmpty else { throw CommandFailure("\(path) has no packet to replay") }
    if isCutShort { Console.warn("\(path) is cut short, and plays up to the cut") }
  }
}
