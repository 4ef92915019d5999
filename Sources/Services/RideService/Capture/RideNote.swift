import BLECore
import FitnessDevices
import Training
import WatthouseBasics

/// What a ride adds to its capture, beside the devices' traffic, so that a replay gives the same samples.
enum RideNote {
  case setup(RideSetup, course: CourseChoice?)
  case settings(DeviceSettings, device: String)
  case command(RideCommand)
  /// The process ended here.
  case interrupted
  case resumed(RideCheckpoint, limitSeconds: Int?)
}

extension RideNote {
  var json: JSON {
    func encoded(_ value: some Encodable) -> JSON? { try? JSON(parsing: JSON.encode(value).utf8) }
    func impersonal(_ setup: RideSetup) -> RideSetup {
      var setup = setup
      setup.heartRateProfile = nil
      return setup
    }
    return switch self {
    case .setup(let setup, let course):
      ["kind": "setup", "setup": encoded(impersonal(setup)), "course": course]
    case .settings(let settings, let device):
      ["kind": "settings", "device": device, "settings": encoded(settings)]
    case .command(let command): command.json.merging(["kind": "command"])
    case .interrupted: ["kind": "interrupted"]
    case .resumed(let checkpoint, let limit):
      ["kind": "resumed", "checkpoint": encoded(checkpoint), "limit_s": limit]
    }
  }

  /// `nil` for a note that is not a ride's, or not of this version.
  init?(text: String) throws {
    let json = try JSON(parsing: text.utf8)
    func decoded<Value: Decodable>(_ key: String) throws -> Value {
      try JSON.decode(Value.self, from: json[key].bytes)
    }
    switch json["kind"].string {
    case "setup":
      let course: CourseChoice? = json["course"] == .null ? nil : try decoded("course")
      // Only the first release wrote a city with no difficulty.
      self = .setup(
        try decoded("setup"),
        course: json["course"]["difficulty"] == .null ? course?.asFirstReleased : course)
    case "settings": self = .settings(try decoded("settings"), device: try decoded("device"))
    case "command": self = .command(try RideCommand(json: json))
    case "interrupted": self = .interrupted
    case "resumed": self = .resumed(try decoded("checkpoint"), limitSeconds: json["limit_s"].int)
    default: return nil
    }
  }
}

extension Capture {
  /// What the ride that wrote this capture started from, if a ride did.
  package func rideSetup() throws -> (setup: RideSetup, course: CourseChoice?)? {
    for line in lines {
      guard case .note(let text) = line.event else { continue }
      if case .setup(let setup, let course) = try RideNote(text: text) { return (setup, course) }
    }
    return nil
  }
}
