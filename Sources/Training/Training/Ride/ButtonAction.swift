import WatthouseBasics

/// What a button on the handlebar does. The command that it gives depends on the kind of ride.
package enum ButtonAction: String, Codable, JSONChoice {
  /// The gear on a slope, and elsewhere the same as ``harder`` and ``easier``.
  case shiftUp = "shift_up"
  case shiftDown = "shift_down"
  /// A workout's intensity, and outside one the dial that sets the load.
  case harder, easier
  case steerLeft = "steer_left"
  case steerRight = "steer_right"
  case straightOn = "straight_on"
  case turnRound = "turn_round"
  case skip, lap
  case pauseOrResume = "pause_or_resume"
  case pause, resume
  case nothing
}

/// What each button does, by its name.
package struct ButtonActions: Hashable, Sendable {
  /// What the athlete has changed.
  package var assigned: [String: ButtonAction]

  package init(assigned: [String: ButtonAction] = [:]) { self.assigned = assigned }

  /// A gamepad's buttons have the numbers of the standard layout, and a remote's keys the browser's
  /// names.
  private static let defaults: [ButtonAction: [String]] = [
    .shiftUp: [
      "shift_up", "right_shift_upper", "right_shift_lower", "channel_2", "gamepad_5",
      "key_PageDown", "key_MediaTrackNext",
    ],
    .shiftDown: [
      "shift_down", "left_shift_upper", "left_shift_lower", "channel_1", "gamepad_4", "key_PageUp",
      "key_MediaTrackPrevious",
    ],
    .harder: ["harder", "y", "channel_4", "gamepad_7"],
    .easier: ["easier", "b", "channel_3", "gamepad_6"],
    .steerLeft: [
      "steer_left", "left", "left_paddle", "channel_1_long", "gamepad_14", "gamepad_axis_0_low",
    ],
    .steerRight: [
      "steer_right", "right", "right_paddle", "channel_2_long", "gamepad_15", "gamepad_axis_0_high",
    ],
    .straightOn: ["up", "select", "gamepad_12"],
    .turnRound: ["turn_round", "down", "gamepad_13"],
    .skip: ["next_interval", "z", "gamepad_3"],
    .lap: ["lap", "gamepad_2"],
    .pauseOrResume: ["a", "gamepad_9", "key_MediaPlayPause"],
    .pause: ["pause"],
    .resume: ["resume"],
  ]

  package subscript(button: String) -> ButtonAction {
    assigned[button] ?? Self.defaultAction(of: button)
  }

  package static func defaultAction(of button: String) -> ButtonAction {
    defaults.first { $0.value.contains(button) }?.key ?? .nothing
  }

  /// The buttons that have this action: the athlete's own first, and then the defaults.
  package func buttons(for action: ButtonAction) -> [String] {
    assigned.filter { $0.value == action }.keys.sorted()
      + (Self.defaults[action] ?? []).filter { assigned[$0] == nil }
  }
}

extension Ride {
  /// The commands of buttons that went down together. `gear_` and a number chooses that gear.
  package func commands(forPressing buttons: [String], _ actions: ButtonActions) -> [RideCommand] {
    // One key of a controller can send several buttons, of which only one may act.
    var wanted = buttons.filter { button in
      buttons.first { actions[$0] == actions[button] } == button
    }.map { actions[$0] }
    if wanted.contains(.shiftUp) { wanted.removeAll { $0 == .harder } }
    if wanted.contains(.shiftDown) { wanted.removeAll { $0 == .easier } }
    let gears = buttons.compactMap { $0.hasPrefix("gear_") ? Int($0.dropFirst(5)) : nil }
    return wanted.compactMap(command) + gears.map { .set(.gear, to: Double($0)) }
  }

  private func command(for action: ButtonAction) -> RideCommand? {
    let isRiding = state == .riding
    return switch action {
    case .shiftUp: turning(loadDial, by: 1)
    case .shiftDown: turning(loadDial, by: -1)
    case .harder: turning(scalesStep ? .intensity : loadDial, by: 1)
    case .easier: turning(scalesStep ? .intensity : loadDial, by: -1)
    case .steerLeft: course == nil ? nil : .steer("left")
    case .steerRight: course == nil ? nil : .steer("right")
    case .straightOn: course == nil ? nil : .steer("straight")
    case .turnRound: course == nil ? nil : .steer("back")
    case .skip: progress?.step == nil ? nil : .skip
    case .lap: .lap
    case .pauseOrResume: isRiding ? .pause : .resume
    case .pause: state == .paused ? nil : .pause
    case .resume: isRiding ? nil : .resume
    case .nothing: nil
    }
  }

  /// Whether the present step has a power, which the intensity scales.
  private var scalesStep: Bool {
    settings.mode != .heartRate && progress?.step?.target?.power(at: 0, ftp: setup.ftp) != nil
  }

  /// The dial that changes the effort now, as on the ride screen.
  private var loadDial: RideCommand.Dial? {
    let hasStep = progress?.step != nil
    if outsideInForce != nil { return nil }
    if sources.trainer == nil { return hasStep ? .intensity : nil }
    return switch demand(after: 0) {
    case .grade: .gear
    case .resistance: .resistance
    case .heartRate: settings.mode == .erg ? .ceiling : .heartRate
    case .power: hasStep ? .intensity : .power
    }
  }

  private func turning(_ dial: RideCommand.Dial?, by direction: Double) -> RideCommand? {
    dial.map {
      .change($0, by: [.power, .ceiling, .resistance].contains($0) ? 5 * direction : direction)
    }
  }
}
