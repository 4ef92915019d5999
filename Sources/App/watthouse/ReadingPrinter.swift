import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseBasics
import WatthouseCommandTable
import WatthouseRideService
import WatthouseSystemCalls

/// Prints a reading line for each packet of some devices, and can write their capture.
actor ReadingPrinter {
  private static let liveData = Set(DeviceDecoder.characteristics)

  private let invocation: Invocation
  private let setup: RadioSetup
  private let origin: Duration
  private let limit: Duration?
  private let capture: OutputFile?
  private let firstPacket = Broadcaster<Never>(limit: 1)
  private let end = Broadcaster<Never>(limit: 1)
  private var hasEnded = false
  /// The time of the last line. On a busy machine, one device's packet can overtake another's, and
  /// a replay cannot go back in time.
  private var latest = Duration.zero
  /// What was last said to be in each device's way, since every retry meets it again.
  private var problems: [String: String] = [:]
  private var failure: (any Error)?

  /// `limit` counts from the first packet.
  init(
    _ invocation: Invocation, setup: RadioSetup, limit: Duration? = nil,
    capturePath: String? = nil
  ) throws {
    self.invocation = invocation
    self.setup = setup
    self.limit = limit
    origin = .milliseconds(Int64(setup.clock.now.inSeconds * 1000))
    if let capturePath { try invocation.checkOutput(capturePath) }
    capture = try capturePath.map { try OutputFile($0) }
    try capture?.write(Array((Capture.header + "\n").utf8))
  }

  /// Returns at the limit, at the end of a replay, when nobody reads any more, or when cancelled.
  func watch(_ wanted: [(id: String, settings: DeviceSettings)]) async throws {
    let devices = wanted.map { FitnessDevice($0.id, radio: setup.radio, settings: $0.settings) }
    await withTaskGroup(of: Void.self) { group in
      for (device, (_, settings)) in zip(devices, wanted) {
        let events = await device.events()
        group.addTask { await self.follow(events, settings: settings) }
        await device.start()
      }
      group.addTask { await self.waitForEnd() }
      if let limit { group.addTask { await self.waitAfterFirstPacket(limit) } }
      if let replay = setup.replay { group.addTask { await replay.finished() } }
      await group.next()
      hasEnded = true
      group.cancelAll()
    }
    await withDiscardingTaskGroup { group in
      for device in devices { group.addTask { await device.stop() } }
    }
    if let failure { throw failure }
  }

  private func waitForEnd() async { for await _ in end.subscribe() {} }

  private func waitAfterFirstPacket(_ limit: Duration) async {
    for await _ in firstPacket.subscribe() {}
    try? await setup.clock.sleep(for: limit)
  }

  private func follow(_ events: AsyncStream<DeviceEvent>, settings: DeviceSettings) async {
    var status = DeviceStatus(id: "")
    for await event in events where !hasEnded {
      switch event {
      case .status(let new):
        describe(new, after: status)
        status = new
      case .packet(let packet):
        // Recorded here, so that the capture has the packets in the order of the lines.
        let raw = Packet(packet.characteristic, bytes: packet.bytes)
        record(CaptureLine(time: packet.time, device: status.id, event: .notification(raw)))
        print(packet, from: status)
      case .traffic(let line):
        if case .notification(let raw) = line.event, Self.liveData.contains(raw.characteristic) {
          continue
        }
        record(line)
        if case .connect = line.event {
          record(CaptureLine(time: line.time, settings: settings, of: line.device))
        }
      }
    }
  }

  private func print(_ packet: DevicePacket, from device: DeviceStatus) {
    firstPacket.finish()
    if case .failure(let error) = packet.carried {
      return note(device, "skipped \(packet.characteristic) \(packet.bytes.hex): \(error)")
    }
    let seconds = latest.inSeconds
    let head: JSON = ["t_s": seconds.rounded(places: 3), "device": device.id]
    let isRead = invocation.emit(
      head.merging(packet.readings.json(with: packet)),
      or: "\(seconds.text(places: 2)) s  \(device.name ?? device.id)  "
        + packet.readings.phrases(with: packet).joined(separator: ", "))
    if !isRead { end.finish() }
  }

  private func record(_ line: CaptureLine) {
    var line = line
    latest = max(latest, line.time - origin)
    line.time = latest
    do {
      try capture?.write(Array((line.text + "\n").utf8))
    } catch {
      failure = error
      end.finish()
    }
  }

  private func describe(_ status: DeviceStatus, after old: DeviceStatus) {
    if let problem = status.problem, problems[status.id] != problem {
      problems[status.id] = problem
      note(status, problem)
    }
    guard status.state != old.state else { return }
    switch status.state {
    case .scanning where old.state == .idle && setup.replay == nil && !status.id.isDemoDevice:
      note(status, "looking for it: wake it, and close other apps that use it")
    case .ready:
      problems[status.id] = nil
      note(status, "connected")
    case .lost where old.state == .ready: note(status, "lost; looking for it again")
    default: break
    }
  }

  private func note(_ device: DeviceStatus, _ text: String) {
    Console.note(Console.harmless("\(device.name ?? device.id): \(text)"))
  }
}

extension Readings {
  /// With the packet's buttons and events.
  func json(with packet: DevicePacket) -> JSON {
    guard packet.buttons != nil || !packet.events.isEmpty else { return json }
    let events: JSON = ["events": packet.events.isEmpty ? nil : packet.events.map(\.json)]
    return json.merging(packet.buttons.json).merging(events)
  }

  /// The values and events for people, less the raw counters where there are rates to show.
  func phrases(with packet: DevicePacket) -> [String] {
    let wording = [
      "heart_rate_bpm": "# bpm", "rr_intervals_s": "RR # s",
      "power_w": isPowerEstimated ? "about # W" : "# W",
      "average_power_w": "average # W", "cadence_rpm": "# rpm", "speed_mps": "# m/s",
      "distance_m": "# m", "resistance_level": "level #", "elapsed_s": "elapsed # s",
      "energy_kj": "# kJ", "energy_kcal": "# kcal", "stroke_rate_spm": "# strokes a minute",
      "stroke_count": "stroke #", "pace_s_per_500m": "# s for 500 m",
      "drag_factor": "drag factor #",
      "pedal_balance_percent": "balance #%",
    ]
    var phrases = json.members.compactMap { wording[$0.key]?.replacing("#", with: $0.value.text) }
    if hasSkinContact == false { phrases.append("no skin contact") }
    if speed == nil, let wheelRevolutions, let wheelEventTicks {
      phrases.append("wheel turn \(wheelRevolutions) at tick \(wheelEventTicks)")
    }
    if cadence == nil, let crankRevolutions, let crankEventTicks {
      phrases.append("crank turn \(crankRevolutions) at tick \(crankEventTicks)")
    }
    if let percent = packet.buttons?.batteryPercent { phrases.append("battery \(percent)%") }
    phrases += packet.events.map(\.phrase)
    return phrases.isEmpty ? ["no readings"] : phrases
  }
}

extension AthleteEvent {
  fileprivate var phrase: String {
    switch self {
    case .pressed(let button): "\(button) pressed"
    case .released(let button): "\(button) released"
    case .finishedSplit(let split):
      "split \(split.number): \(split.distance.metres.text(places: 0)) m in \(split.duration.inSeconds.text(places: 1)) s"
    }
  }
}
