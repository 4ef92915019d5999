import BLECore
import FitnessDevices
import Training
import WatthouseBasics
import WatthouseStore

/// What a screen shows of a ride at one moment.
package struct LiveRide: JSONObject {
  package let id: String
  package let athleteId: Int
  package let status: RideStatus
  package var devices: [RideDevice] = []
  package var warning: String?
  package var activityId: String?

  package var loadWarning: String? { devices.compactMap(\.status.loadWarning).min() }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's id, which its activity has too", \.id)
    fields.add("athlete_id", "Whose it is", \.athleteId)
    fields.add("status", "All that the ride screen shows", \.status)
    fields.add("devices", "The ride's devices. None once it has ended", \.devices)
    fields.add("activity_id", "Present once it has ended and is in the history", \.activityId)
    fields.add("warning", "Why the ride is not reaching the history, and where it is", \.warning)
    fields.add("load_warning", "Says that a trainer has not taken a light load", \.loadWarning)
  }
}

/// All that a screen needs to show a ride so far.
package struct WholeRide: JSONObject {
  package let live: LiveRide
  let header: RideHeader
  let course: CourseChoice?
  let plan: RidePlan?
  let samples: [Sample]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.live)
    fields.add("name", "The workout's or the road's", \.header.name)
    fields.add("origin", "`real`, `demo` or `replay`", \.header.origin.rawValue)
    fields.add("ftp_w", "The FTP that the ride goes by", \.live.status.ftp.watts)
    fields.add("course", "The route or city", \.course)
    fields.add("plan", "The workout as ridden and planned", \.plan)
    fields.add("samples", "One for each second ridden") { $0.samples.map(\.trace) }
  }
}

/// What a list shows of a running ride.
package struct RideEntry: JSONObject {
  package let id: String
  package let athleteId: Int
  package let name: String?
  package let state: RideState
  package let seconds: Int
  package var isStandingBy = false

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("athlete_id", "Whose it is", \.athleteId)
    fields.add("name", "The workout's or the road's", \.name)
    fields.add("state", "Whether the clock runs", \.state)
    fields.add("elapsed_s", "Without pauses", \.seconds)
    fields.add("is_standing_by", "Whether it has resumed by itself, and waits", \.isStandingBy)
  }
}

/// A device's status, under the id that it was asked for by.
package struct RideDevice: JSONObject {
  package let id: String
  package let status: DeviceStatus

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "As `--device` takes it", \.id)
    fields.add("name", "What it advertises", \.status.name)
    fields.add("kinds", "What it is") {
      DeviceKind.allCases.filter($0.status.kinds.contains).map(\.rawValue)
    }
    fields.add("state", "Where the link stands", \.status.state.rawValue)
    fields.add("rssi_dbm", "The signal when it was last heard advertising", \.status.rssi)
    fields.add("battery_percent", "The battery's charge", \.status.batteryPercent)
    fields.add("is_demo", "Whether it is simulated", \.id.isDemoDevice)
    fields.add("problem", "What keeps it from connecting", \.status.problem)
    fields.add("control_problem", "Why it is not under control", \.status.controlProblem)
    fields.add("is_controllable", "Whether it takes targets", \.status.capabilities.isControllable)
    fields.add("is_controlled", "Whether it obeys this program", \.status.isUnderControl)
    fields.add("is_load_stuck", "Present if it has not taken a light load") {
      $0.status.isLoadStuck ? true : nil
    }
    fields.add("undecodable_count", "Its packets that were skipped", \.status.undecodablePackets)
    fields.add("can_calibrate", "Whether it offers a calibration") {
      !$0.status.calibrations.isEmpty
    }
    fields.add("takes_workouts", "Whether it can be programmed", \.status.takesWorkouts)
    fields.add("information", "What it tells about itself") {
      $0.status.information == DeviceInformation() ? nil : $0.status.information
    }
  }
}

extension DeviceInformation: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("manufacturer", "The maker", \.manufacturer)
    fields.add("model", "The model's name or number", \.model)
    fields.add("serial_number", "The serial number", \.serialNumber)
    fields.add("hardware_revision", "The hardware's revision", \.hardwareRevision)
    fields.add("firmware_revision", "The firmware's revision", \.firmwareRevision)
  }
}
