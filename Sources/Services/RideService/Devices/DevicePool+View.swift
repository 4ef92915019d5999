import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseSystemCalls

extension DevicePool {
  func publish() {
    publishedAt = clock.now
    changes.send(())
    for athleteId in kits.keys { events?.publish("devices", view(of: athleteId)) }
  }

  /// What an athlete's devices page shows.
  func view(of athleteId: Int) -> JSON {
    let kit = kits[athleteId] ?? Kit()
    let isDemo = kit.demoRider != nil
    let spare = kit.remembered.filter { kit.sees($0.id) && heard[$0.id] == nil }
    // A device that a housemate has connected no longer advertises.
    let shared = open.keys.sorted().filter { kit.sees($0) && heard[$0] == nil }.map(known)
    let found = heard.values.filter { kit.sees($0.id) }.strongestFirst.map(KnownDevice.init)
      .map { $0.hasPrivateAddress == true ? kit.entry(for: $0) ?? $0 : $0 }
    var listed = Set<String>()
    let devices = (kit.inUse + found + shared + spare).filter { listed.insert($0.id).inserted }
    let bridgeState: JSON = [
      "is_on": openBridge?.athleteId == athleteId, "problem": bridgeProblem,
    ]
    return [
      "athlete_id": athleteId, "is_scanning": scans > 0 && (isDemo || radioProblem == nil),
      "is_demo": isDemo, "is_demo_only": radios.real == nil,
      "has_ant_key": hasAntKey || environmentVariable("WATTHOUSE_ANT_KEY") != nil,
      "problem": isDemo ? nil : radioProblem, "bridge": bridgeState,
      "devices": devices.map { row(of: $0, in: kit) },
    ]
  }

  private func row(of device: KnownDevice, in kit: Kit) -> JSON {
    let id = device.id
    let standing: JSON = [
      "in_use": kit.uses(id), "is_remembered": kit.remembers(settingsKey(of: id)),
      "ride_id": ride(using: id),
    ]
    guard kit.uses(id), let entry = open[id] else {
      let state = kit.uses(id) || (heard[id] == nil && open[id] == nil) ? "idle" : "found"
      return device.status.json(id: id).merging(standing).merging([
        "state": state, "rssi_dbm": heard[id]?.rssi,
      ])
    }
    return entry.status.json(id: id).merging(standing).merging([
      "readings": entry.readings.json, "in_range": id.isDemoDevice ? entry.isInRange : nil,
      "settings": settings(of: id).json,
      "calibration": entry.calibration.map { ["state": $0.state, "message": $0.message] as JSON },
    ])
  }
}

extension DeviceSettings {
  fileprivate var json: JSON {
    [
      "wheel_m": wheelCircumference.metres, "curve_coefficients": trainerCurve?.coefficients ?? [],
      "doubles_power": doublesPower, "bike_kg": bikeMass.kilograms,
      "headwind_mps": headwind.metresPerSecond,
    ]
  }
}

extension DevicePacket {
  func json(device: String) -> JSON {
    let outcome: JSON =
      switch carried {
      case .success(let values): ["decoded": values.json, "readings": readings.json]
      case .failure(let error): ["error": error.description]
      }
    return Packet(characteristic, bytes: bytes).json(
      device: device, time: time, direction: "notify"
    )
    .merging(outcome)
  }
}

extension CaptureLine {
  /// A read or a write, as the diagnostics page lists it.
  func controlJSON(device: String) -> JSON? {
    switch event {
    case .read(let packet): packet.json(device: device, time: time, direction: "read")
    case .write(let packet): packet.json(device: device, time: time, direction: "write")
    default: nil
    }
  }
}

extension Packet {
  fileprivate func json(device: String, time: Duration, direction: String) -> JSON {
    [
      "device": device, "t_s": time.inSeconds.rounded(places: 3), "direction": direction,
      "characteristic": characteristic.description, "hex": bytes.hex,
    ]
  }
}
