import BLECore
import WatthouseBasics
import WatthouseDBus

extension AdapterSession {
  /// BlueZ 5.66 mixes up requests to start and to stop that overlap, even those of different clients,
  /// and can be left scanning for nobody. So all of this process's requests take turns.
  private static let discoveryRequests = SerialQueue()
  /// When one of several scans stops, BlueZ answers at once and then restarts the discovery. A request
  /// that meets the restart is never answered, so the next turn waits until this moment.
  private static var settledAt = ContinuousClock.now

  /// Scans until the condition holds, the session fails or the task is cancelled.
  func discover(until condition: @BusActor () -> Bool = { false }) async throws {
    var failure: (any Error)?
    do {
      try await Self.serially { try await self.startDiscovery() }
      try await wait(until: condition)
    } catch {
      failure = error
    }
    let stopping = Task { try await Self.serially { try await self.stopDiscovery() } }
    _ = await stopping.result
    if let failure { throw failure }
  }

  private static func serially(_ request: @escaping @BusActor () async throws -> Void) async throws
  {
    try await discoveryRequests.run { @BusActor in
      if ContinuousClock.now < settledAt { try await Task.sleep(until: settledAt) }
      try await request()
    }
  }

  /// Another program's scan can still swallow the answer. Closing the session then ends this one.
  private func stopDiscovery() async throws {
    try await call(path, BlueZ.adapter, "StopDiscovery", timeout: .seconds(2))
    Self.settledAt = .now + .milliseconds(300)
  }

  /// Without a filter a dual-mode adapter spends half its time on Bluetooth Classic, and BlueZ
  /// reports a device again only when its signal has changed by 8 dB.
  private func startDiscovery() async throws {
    let filter = DBusValue.properties(["Transport": .string("le"), "DuplicateData": .bool(true)])
    try await call(path, BlueZ.adapter, "SetDiscoveryFilter", filter)
    try await call(path, BlueZ.adapter, "StartDiscovery")
  }

  /// Reports devices as they are heard. BlueZ's memory of others is no sign that they are there.
  func scan(
    _ filter: ScanFilter, on schedule: ScanSchedule,
    found: @escaping @Sendable (Advertisement) -> Void
  ) async throws {
    @BusActor func report(_ device: Properties) {
      if let heard = Advertisement(device: device), filter.matches(heard) { found(heard) }
    }

    onChange = { [self] change in
      guard change.interface == BlueZ.device, change.path.hasPrefix(path + "/"),
        let news = change.properties, let device = objects[change.path]?[BlueZ.device]
      else { return }
      let isHeard = device["RSSI"] != nil && ["RSSI", "Name", "UUIDs"].contains { news[$0] != nil }
      if isHeard || news.isSet("ServicesResolved") { report(device) }
    }
    // A link outlives the process that made it, and a connected device does not advertise.
    for (_, device) in children(of: path, with: BlueZ.device) where device.isSet("Connected") {
      report(device)
    }
    guard filter.device != nil else { return try await discover() }
    let clock = SystemClock()
    var length = schedule.continuous
    while true {
      try await race {
        try await self.discover()
      } against: { [length] in
        try await clock.sleep(for: length)
      }
      try await race {
        try await self.wait()
      } against: {
        try await clock.sleep(until: schedule.nextBurst(after: clock.now))
      }
      length = schedule.burst
    }
  }

  /// The object of the device with this address. BlueZ forgets one 30 s after it was last heard.
  func device(at address: String) -> String? {
    children(of: path, with: BlueZ.device)
      .first { $0.properties["Address"]?.text == address.uppercased() }?.path
  }
}
