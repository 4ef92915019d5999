import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseCommandTable
import WatthouseRideService
import WatthouseServers
import WatthouseSystemCalls

extension Command {
  static var bridge: Command {
    Command(
      "bridge", summary: "Offer your devices to other apps as standard Bluetooth ones",
      details: """
        It advertises as "\(Bridge.name)", with the Fitness Machine, Cycling Power, Speed and \
        Cadence and Heart Rate services. An app's targets go through to the trainer. Nothing is \
        recorded: "ride --bridge" does both.
        """,
      flags: [.device, .antStick]
    ) { invocation in
      try await invocation.withRadioSetup { try await runBridge(invocation, setup: $0) }
    }
  }
}

private func runBridge(_ invocation: Invocation, setup: RadioSetup) async throws {
  let (changes, change) = AsyncStream<[FitnessDevice]>.makeStream(
    bufferingPolicy: .bufferingNewest(1))
  let devices = Locked<[FitnessDevice]>([])
  let bridge = Bridge(
    peripheral: realPeripheral(adapter: invocation.string(.adapter)), clock: .system)
  var failure: (any Error)?
  do {
    try await race {
      try await bridge.run(devices: changes) {
        Console.note("Advertising as \"\(Bridge.name)\"")
      } steer: { target in
        for device in devices.withLock({ $0 }) { await device.set(target) }
      }
    } against: {
      let chosen = try await setup.radio.devices(
        named: setup.devices, store: invocation.existingStore()
      )
      .map { FitnessDevice($0.id, radio: setup.radio, settings: $0.settings) }
      devices.withLock { $0 = chosen }
      change.yield(chosen)
      await withDiscardingTaskGroup { group in
        for device in chosen { group.addTask { await device.startAndReport() } }
      }
    }
  } catch {
    if !Task.isCancelled { failure = error }
  }
  for device in devices.withLock({ $0 }) {
    await device.stop()
    if let warning = await device.status.loadWarning { Console.warn(warning) }
  }
  if let failure { throw failure }
}

extension FitnessDevice {
  /// Says how the device fares whenever that changes, until the task is cancelled.
  fileprivate func startAndReport() async {
    start()
    var said = Set<String>()
    for await case .status(let status) in events() {
      let isReady = status.state == .ready
      let news =
        status.problem ?? status.controlProblem ?? (isReady ? "connected" : "looking for it")
      // Each retry meets the same things again, so those are said once for each outage.
      if said.contains("connected") != isReady { said = [] }
      if said.insert(news).inserted {
        Console.note(Console.harmless("\(status.name ?? status.id): \(news)"))
      }
      if isReady { said.insert("connected") }
    }
  }
}
