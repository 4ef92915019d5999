import BLECore
import FitnessDevices
import FitnessSimulator
import Training
import WatthouseBasics
import WatthouseStore

/// Presses of buttons, and what each athlete's buttons do.
extension DevicePool {
  private static let mostAssignedButtons = 200

  package func buttons(of athleteId: Int) async -> ButtonList {
    await load(athleteId)
    return ButtonList(actions: household[athleteId]?.buttonActions ?? ButtonActions())
  }

  /// Gives a button an action, or with no button, gives all their defaults.
  package func assign(_ action: ButtonAction?, to button: String?, athleteId: Int) async throws {
    if let button { try Self.check(button) }
    let actions = try await clock.withTimePaused { [store] in
      try await store.write { records in
        var actions = try records.buttonActions(athleteId: athleteId)
        if let button {
          actions.assigned[button] =
            action == ButtonActions.defaultAction(of: button) ? nil : action
        } else {
          actions = ButtonActions()
        }
        guard actions.assigned.count <= Self.mostAssignedButtons else {
          throw Refusal.invalid(
            "\(Self.mostAssignedButtons) buttons are assigned: go back to the defaults first")
        }
        try records.store(actions, athleteId: athleteId)
        return actions
      }
    }
    household[athleteId]?.buttonActions = actions
  }

  /// Takes a press of a gamepad or a remote at the screen.
  package func press(_ button: String, in session: RideSession) async throws {
    try Self.check(button)
    await session.press([button], household[session.athleteId]?.buttonActions ?? ButtonActions())
  }

  package func press(_ button: String, onDemoDevice id: String) async throws {
    guard links[id] != nil, Simulator.buttons(of: id).contains(button) else {
      throw Refusal.invalid("only a button of a demo controller that is in use can be pressed")
    }
    await radios.simulator.press(button, device: id)
  }

  /// Passes on the presses in a packet. The ride that has the device acts on them.
  func take(_ happenings: [AthleteEvent], from id: String) async {
    let buttons = links.presses(among: happenings, from: id) { other in
      household.athletes.values.contains { $0.uses(id) && $0.uses(other) }
    }
    guard !buttons.isEmpty else { return }
    for (athleteId, chosen) in household.athletes where chosen.uses(id) {
      for button in buttons {
        let press = ButtonPress(
          athleteId: athleteId, device: id, button: button, action: chosen.buttonActions[button])
        events?.publish(.button, press)
      }
      await claims[athleteId]?.session?.press(buttons, chosen.buttonActions)
    }
  }

  private static func check(_ button: String) throws {
    guard (1...60).contains(button.utf8.count) else {
      throw Refusal.invalid("\"button\" must have 1 to 60 characters")
    }
  }
}

extension RideSession {
  /// A ride's capture has the commands that its presses gave, so its replay leaves the presses out.
  func press(_ buttons: [String], _ actions: ButtonActions) {
    guard !isScripted else { return }
    for command in ride.commands(forPressing: buttons, actions) { perform(command) }
  }
}

extension Records {
  func buttonActions(athleteId: Int) throws -> ButtonActions {
    // A list of pairs, since the keys of an object would be changed to snake case.
    let pairs: [AssignedButton] = try setting("button_actions", athleteId: athleteId) ?? []
    return ButtonActions(assigned: Dictionary(pairs.map { ($0.button, $0.action) }) { $1 })
  }

  fileprivate func store(_ actions: ButtonActions, athleteId: Int) throws {
    let pairs = actions.assigned.sorted { $0.key < $1.key }.map {
      AssignedButton(button: $0.key, action: $0.value)
    }
    try setSetting("button_actions", to: pairs, athleteId: athleteId)
  }
}

private struct AssignedButton: Codable {
  let button: String
  let action: ButtonAction
}
