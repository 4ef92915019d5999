import Training
import WatthouseBasics

/// What an athlete's buttons do.
package struct ButtonList: JSONObject {
  let actions: ButtonActions

  private struct Row: JSONObject {
    let action: ButtonAction
    let buttons: [String]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("action", "What they do", \.action)
      fields.add("buttons", "Those that were assigned, and then the defaults", \.buttons)
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("actions", "Every action") { list in
      ButtonAction.allCases.filter { $0 != .nothing }.map {
        Row(action: $0, buttons: list.actions.buttons(for: $0))
      }
    }
    fields.add("assigned", "The buttons that the athlete has changed") {
      $0.actions.assigned.keys.sorted()
    }
  }
}

package struct ButtonPress: JSONObject {
  let athleteId: Int
  let device: String
  let button: String
  let action: ButtonAction

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "Whose controller it is", \.athleteId)
    fields.add("device", "The controller's id", \.device)
    fields.add("button", "The button's name", \.button)
    fields.add("action", "What it does in a ride", \.action)
  }
}

extension EventKind<ButtonPress> {
  package static var button: Self { Self("button", "A controller's button has been pressed") }
}
