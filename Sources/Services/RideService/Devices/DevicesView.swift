import BLECore
import FitnessDevices
import FitnessSimulator
import WatthouseBasics
import WatthouseSystemCalls

/// What an athlete's devices page shows.
package struct DevicesView: JSONObject {
  let athleteId: Int
  let isScanning: Bool
  let isDemo: Bool
  let isDemoOnly: Bool
  let hasAntKey: Bool
  let problem: String?
  let bridge: BridgeView
  let devices: [DeviceRow]

  init(
    athleteId: Int, household: Household, links: DeviceLinks, nearby: NearbyDevices,
    bridge: BridgeState, isDemoOnly: Bool, hasAntKey: Bool, known: (String) -> KnownDevice,
    settingsKey: (String) -> String, settings: [String: DeviceSettings]
  ) {
    let chosen = household[athleteId] ?? AthleteDevices()
    self.athleteId = athleteId
    isDemo = chosen.demoRider != nil
    problem = isDemo ? nil : nearby.problem
    isScanning = nearby.runningScans > 0 && problem == nil
    self.isDemoOnly = isDemoOnly
    self.hasAntKey = hasAntKey || environmentVariable("WATTHOUSE_ANT_KEY") != nil
    self.bridge = BridgeView(isOn: bridge.athleteId == athleteId, problem: bridge.problem)

    let found = nearby.heard.values.strongestFirst.map(KnownDevice.init)
      .map { $0.hasPrivateAddress == true ? chosen.entry(for: $0) ?? $0 : $0 }
    // A device that a housemate has connected no longer advertises.
    let others = (found + links.ids.map(known) + chosen.remembered).filter { chosen.sees($0.id) }
    var listed = Set<String>()
    devices = (chosen.inUse + others).filter { listed.insert($0.id).inserted }.map { device in
      let (id, key) = (device.id, settingsKey(device.id))
      var row = DeviceRow(
        id: id, status: device.status, isInUse: chosen.uses(id),
        isRemembered: chosen.remembers(key), rideId: household.ride(using: id))
      guard row.isInUse, let link = links[id] else {
        row.status.problem = device.vendorLock?.description
        row.status.rssi = nearby.heard[id]?.rssi
        row.isFound = !row.isInUse && (nearby.heard[id] != nil || links[id] != nil)
        return row
      }
      (row.status, row.readings, row.calibration) = (link.status, link.readings, link.calibration)
      row.isInRange = id.isDemoDevice ? link.isInRange : nil
      row.settings = settings[key] ?? DeviceSettings()
      return row
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "Whose they are", \.athleteId)
    fields.add("is_scanning", "Whether a scan is running", \.isScanning)
    fields.add("is_demo", "Whether the devices are simulated", \.isDemo)
    fields.add("is_demo_only", "Whether the service runs with --demo", \.isDemoOnly)
    fields.add("has_ant_key", "Whether an ANT+ network key is set", \.hasAntKey)
    fields.add("problem", "Why Bluetooth cannot be used", \.problem)
    fields.add("bridge", "The offer of these devices to other apps", \.bridge)
    fields.add("devices", "Those in use, then those that were found", \.devices)
  }
}

struct BridgeView: JSONObject {
  let isOn: Bool
  let problem: String?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("is_on", "Whether it offers this athlete's devices", \.isOn)
    fields.add("problem", "Why it has stopped", \.problem)
  }
}

struct DeviceRow: JSONObject {
  let id: String
  var status: DeviceStatus
  let isInUse: Bool
  let isRemembered: Bool
  let rideId: String?
  var isFound = false
  var readings: Readings?
  var isInRange: Bool?
  var settings: DeviceSettings?
  var calibration: CalibrationState?

  private struct State: JSONObject {
    let name: String

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("state", "Where the link stands, or `found` for one that could be added", \.name)
    }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include { RideDevice(id: $0.id, status: $0.status) }
    fields.include { State(name: $0.isFound ? "found" : $0.status.state.rawValue) }
    fields.add("in_use", "Whether the athlete rides with it", \.isInUse)
    fields.add("is_remembered", "Whether it is looked for next time", \.isRemembered)
    fields.add("ride_id", "The ride that has it", \.rideId)
    fields.add("readings", "Its values now, if it is in use", \.readings)
    fields.add("in_range", "False while a simulated device is made to drop out", \.isInRange)
    fields.add("demo_buttons", "A simulated controller's, which can be pressed") {
      row -> [String]? in
      let buttons = Simulator.buttons(of: row.id)
      return buttons.isEmpty ? nil : buttons
    }
    fields.add("settings", "What it cannot know for itself, if it is in use", \.settings)
    fields.add("calibration", "Its latest calibration", \.calibration)
  }
}

struct CalibrationState: JSONObject {
  enum Stage: String, JSONChoice { case running, done, failed }

  let stage: Stage
  let message: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("state", "How far it is", \.stage)
    fields.add("message", "What to do, or how it came out", \.message)
  }
}

extension DeviceSettings: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("wheel_m", "The wheel's circumference", \.wheelCircumference.metres)
    fields.add("curve_coefficients", "Power from km/h, lowest power first. Empty: no estimate") {
      $0.trainerCurve?.coefficients ?? []
    }
    fields.add("doubles_power", "Whether a meter reports one leg only", \.doublesPower)
    fields.add("bike_kg", "The bike's mass", \.bikeMass.kilograms)
    fields.add("headwind_mps", "The wind against the rider on a slope", \.headwind.metresPerSecond)
  }
}

extension EventKind<DevicesView> {
  package static var devices: Self { Self("devices", "An athlete's devices have changed") }
}
