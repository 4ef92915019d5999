import BLECore
import FitnessDevices

extension DevicePool {
  /// Looks for devices for a page's list, and returns at once.
  package func startScan(for athleteId: Int) async {
    await load(athleteId)
    guard nearby.runningScans < NearbyDevices.mostScans else { return }
    let real = household[athleteId]?.demoRider == nil ? radios.real : nil
    clock.spawn { await self.scan(real ?? self.radios.demo, for: .seconds(real == nil ? 1 : 10)) }
  }

  /// Why Bluetooth cannot be used, found by trying it.
  func probeRadio() async -> String? {
    if let radio = radios.real { await scan(radio, for: .seconds(1)) }
    return nearby.problem
  }

  /// Scans briefly, and again for as long as nothing can tell that the athlete moves.
  func choose(for athleteId: Int) async {
    while let radio = radios.real {
      let found = await scan(radio, for: .seconds(3))
      guard !Task.isCancelled else { return }
      let offered = household.offer(found, to: athleteId)
      let connected = links.ids.filter {
        [.connecting, .discovering, .ready].contains(links[$0]?.status.state)
      }
      try? await change(athleteId) { $0.choose(from: offered, connected: Set(connected)) }
      guard !Task.isCancelled else { return }
      if household[athleteId]?.inUse.contains(where: \.tellsMotion) != false { break }
    }
    choosing[athleteId] = nil
    publish()
  }

  @discardableResult
  func scan(_ radio: Radio, for duration: Duration) async -> [Advertisement] {
    var found: [String: Advertisement] = [:]
    var problem: String?
    nearby.beginScan()
    publish()
    for await event in radio.scanForRide(duration) {
      switch event {
      case .heard(let device) where found.count < NearbyDevices.mostDevices:
        found[device.id] = device
        if nearby.hear(device) { publish() }
      case .heard: break
      case .problem(let text):
        problem = text
        guard text != nearby.problem else { continue }
        nearby.problem = text
        publish()
      }
    }
    let isWholeRealScan = radio === radios.real && !Task.isCancelled
    if isWholeRealScan { nearby.problem = problem }
    nearby.endScan { isWholeRealScan && !$0.isDemoDevice && found[$0] == nil }
    publish()
    return Array(found.values)
  }
}
