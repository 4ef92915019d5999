import WatthouseBasics

/// What a rider, or an app through the bridge, asks of a ride. As JSON it is a flat object, such as
/// `{"action":"intensity","change_percent":1}`.
package enum RideCommand: Hashable, Sendable {
  /// A number that the rider can set, or move up and down.
  package enum Dial: String, CaseIterable, Sendable {
    case intensity, power, resistance, grade, gear, ceiling
    case heartRate = "heart_rate"
    case gradeScale = "grade_scale"

    package var range: ClosedRange<Double> {
      switch self {
      case .intensity: 10...200
      case .power, .ceiling: 0...2500
      case .resistance: 0...100
      case .grade: -20...25
      case .gear: VirtualGears.range
      case .heartRate: 60...220
      case .gradeScale: 0...200
      }
    }

    /// The JSON keys of a value and of a change.
    package var keys: (value: String, change: String) {
      switch self {
      case .intensity, .resistance, .grade, .gradeScale: ("percent", "change_percent")
      case .power, .ceiling: ("power_w", "change_w")
      case .gear: ("gear", "change")
      case .heartRate: ("heart_rate_bpm", "change_bpm")
      }
    }
  }

  /// Stops the clock until `resume`.
  case pause
  /// Also starts a ride that is waiting for the pedals to turn.
  case resume
  /// Stops the clock until the pedals turn.
  case suspend
  case stop
  /// Goes on to the workout's next step.
  case skip
  /// Goes back to a step that was skipped in the last 15 s.
  case undoSkip
  /// Ends a ramp test, and goes on to its cool-down.
  case endTest
  case extend(seconds: Double)
  /// Adds the current step again, with its recovery if it has one.
  case `repeat`
  case lap
  case mode(ControlMode)
  case set(Dial, to: Double)
  case change(Dial, by: Double)
  case option(RideOptions.Switch, isOn: Bool)
  /// `nil` leaves the choice to the ride.
  case source(Measure, device: String?)
  case steer(String)
  /// Another app's target, which counts unless a workout has control. `nil` withdraws it.
  case outside(TrainerTarget?)
  /// Puts the workout on a Concept2 monitor, from the start of the present step.
  case programMonitor
  /// The monitor has the workout, unless there is a problem.
  case monitorAnswered(problem: String?)

  package var json: JSON {
    switch self {
    case .pause: ["action": "pause"]
    case .resume: ["action": "resume"]
    case .suspend: ["action": "suspend"]
    case .stop: ["action": "stop"]
    case .skip: ["action": "skip"]
    case .undoSkip: ["action": "undo_skip"]
    case .endTest: ["action": "end_test"]
    case .repeat: ["action": "repeat"]
    case .lap: ["action": "lap"]
    case .extend(let seconds): ["action": "extend", "duration_s": seconds]
    case .mode(let mode): ["action": "mode", "mode": mode.rawValue]
    case .set(let dial, let value): ["action": dial.rawValue, dial.keys.value: value]
    case .change(let dial, let change): ["action": dial.rawValue, dial.keys.change: change]
    case .option(let option, let isOn): ["action": "option", "name": option.rawValue, "on": isOn]
    case .source(let measure, let device):
      ["action": "source", "measure": measure.rawValue, "device": device]
    case .steer(let choice): ["action": "steer", "choice": choice]
    case .programMonitor: ["action": "program"]
    case .monitorAnswered(let problem): ["action": "programmed", "problem": problem]
    case .outside(nil): ["action": "outside"]
    case .outside(.power(let power)): ["action": "outside", "power_w": power.watts]
    case .outside(.grade(let grade)): ["action": "outside", "grade_percent": grade.percent]
    case .outside(.resistance(let fraction)):
      ["action": "outside", "resistance_fraction": fraction]
    }
  }
}

/// What is wrong with a command, naming the key.
package struct RideCommandError: Error, CustomStringConvertible {
  package let description: String
}

extension RideCommand {
  package init(json: JSON) throws(RideCommandError) {
    let action = try json.text("action")
    if let plain = Self.plain.first(where: { $0.json["action"] == json["action"] }) {
      self = plain
    } else if let dial = Dial(rawValue: action) {
      let span = dial.range.upperBound - dial.range.lowerBound
      self =
        json[dial.keys.change] == .null
        ? .set(dial, to: try json.number(dial.keys.value, in: dial.range))
        : .change(dial, by: try json.number(dial.keys.change, in: -span...span))
    } else {
      self = try Self(action: action, json)
    }
  }

  private static let plain: [Self] = [
    .pause, .resume, .suspend, .stop, .skip, .undoSkip, .endTest, .repeat, .lap, .programMonitor,
  ]

  private init(action: String, _ json: JSON) throws(RideCommandError) {
    switch action {
    case "extend":
      let isGiven = json["duration_s"] != .null
      self = .extend(seconds: isGiven ? try json.number("duration_s", in: 1...3600) : 60)
    case "mode": self = .mode(try json.choice("mode"))
    case "option":
      guard let isOn = json["on"].bool else {
        throw RideCommandError(description: "\"on\" must be true or false")
      }
      self = .option(try json.choice("name"), isOn: isOn)
    case "source":
      let device = json["device"] == .null ? nil : try json.text("device")
      self = .source(try json.choice("measure"), device: device)
    case "steer": self = .steer(try json.text("choice"))
    case "programmed":
      self = .monitorAnswered(problem: json["problem"] == .null ? nil : try json.text("problem"))
    // An app may send anything that its protocol can hold; the ride bounds it.
    case "outside" where json["power_w"] != .null:
      self = .outside(.power(Power(watts: try json.number("power_w", in: -1e5...1e5))))
    case "outside" where json["grade_percent"] != .null:
      self = .outside(.grade(Grade(percent: try json.number("grade_percent", in: -1e3...1e3))))
    case "outside" where json["resistance_fraction"] != .null:
      self = .outside(.resistance(fraction: try json.number("resistance_fraction", in: -1e3...1e3)))
    case "outside": self = .outside(nil)
    default:
      let actions =
        Self.plain.compactMap { $0.json["action"].string } + Dial.allCases.map(\.rawValue)
        + ["extend", "mode", "option", "source", "steer", "outside"]
      throw RideCommandError(
        description: "\"action\" must be one of: \(actions.joined(separator: ", "))")
    }
  }
}

extension JSON {
  fileprivate func text(_ key: String) throws(RideCommandError) -> String {
    guard let text = self[key].string, text.utf8.count <= 1000 else {
      throw RideCommandError(description: "\"\(key)\" must be a text of at most 1,000 bytes")
    }
    return text
  }

  fileprivate func number(_ key: String, in range: ClosedRange<Double>) throws(RideCommandError)
    -> Double
  {
    guard let number = self[key].double, range.contains(number) else {
      let (low, high) = (range.lowerBound.text(places: 0), range.upperBound.text(places: 0))
      throw RideCommandError(description: "\"\(key)\" must be a number from \(low) to \(high)")
    }
    return number
  }

  fileprivate func choice<Choice: RawRepresentable & CaseIterable>(_ key: String)
    throws(RideCommandError) -> Choice where Choice.RawValue == String
  {
    guard let choice = self[key].string.flatMap(Choice.init) else {
      let names = Choice.allCases.map(\.rawValue).joined(separator: ", ")
      throw RideCommandError(description: "\"\(key)\" must be one of: \(names)")
    }
    return choice
  }
}
