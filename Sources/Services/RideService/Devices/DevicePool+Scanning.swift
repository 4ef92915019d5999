import BLECore
import FitnessDevices
import WatthouseBasics

extension DevicePool {
  /// Looks for devices for a page's list, and returns at once.
  func startScan(for athleteId: Int) async {
    await load(athleteId)
    guard scans < 4 else { return }
    let radio = kits[athleteId]?.demoRider == nil ? radios.real ?? radios.demo : radios.demo
    clock.spawn { await self.scan(radio, for: .seconds(radio === self.radios.demo ? 1 : 10)) }
  }

  /// Why Bluetooth cannot be used, found by trying it.
  func probeRadio() async -> String? {
    if let radio = radios.real { await scan(radio, for: .seconds(1)) }
    return radioProblem
  }

  /// Scans briefly, and again for as long as nothing can tell that the athlete moves.
  func choose(for athleteId: Int) async {
    while let radio = radios.real {
      let found = await scan(radio, for: .seconds(3))
      guard !Task.isCancelled else { return }
      let offered = offer(found, to: athleteId)
      let connected = Set(
        open.filter { [.connecting, .discovering, .ready].contains($0.value.status.state) }.keys)
      try? await change(athleteId) { $0.choose(from: offered, connected: connected) }
      guard !Task.isCancelled else { return }
      if kits[athleteId]?.inUse.contains(where: \.tellsMotion) != false { break }
    }
    kits[athleteId]?.choosing = nil
    publish()
  }

  /// A housemate's strap is not on offer, nor is what is being ridden. A machine that a housemate
  /// has connected comes last.
  private func offer(_ found: [Advertisement], to athleteId: Int) -> [Advertisement] {
    let others = kits.filter { $0.key != athleteId }.values
    return found.compactMap { device in
      let isTaken = others.contains { $0.isAwake && $0.uses(device.id) }
      let isTheirs =
        isTaken || others.contains { $0.remembered.contains { $0.isSame(as: KnownDevice(device)) } }
      if ride(using: device.id) != nil || (isTheirs && device.kinds == [.heartRate]) { return nil }
      var device = device
      if isTaken { device.rssi = nil }
      return device
    }
  }

  @discardableResult
  func scan(_ radio: Radio, for duration: Duration) async -> [Advertisement] {
    let isReal = radio !== radios.demo
    let (arrivals, continuation) = AsyncStream<Advertisement>.makeStream(
      bufferingPolicy: .bufferingNewest(256))
    let hasFailed = Locked(false)
    let listener = clock.spawn { [clock] in
      _ = try? await clock.withTimeout(duration) {
        try await radio.listen(.fitnessDevices) { problem in
          hasFailed.withLock { $0 = problem != nil }
          await self.show(radioProblem: problem)
        } found: {
          continuation.yield($0)
        }
      }
      continuation.finish()
    }
    defer { listener.cancel() }

    scans += 1
    publish()
    var found: [String: Advertisement] = [:]
    for await device in arrivals
    where !device.kinds.subtracting([.reflex]).isEmpty && found.count < 500 {
      found[device.id] = device
      if heard.updateValue(device, forKey: device.id) == nil { publish() }
    }
    scans -= 1
    if isReal, !Task.isCancelled {
      if !hasFailed.withLock({ $0 }) { radioProblem = nil }
      if scans == 0 { heard = heard.filter { $0.key.isDemoDevice || found[$0.key] != nil } }
    }
    publish()
    return Array(found.values)
  }

  private func show(radioProblem problem: String?) {
    guard problem != radioProblem else { return }
    radioProblem = problem
    publish()
  }
}
