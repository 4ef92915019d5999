import WatthouseBasics

/// What is known of a handlebar controller after a packet.
package struct ButtonReadings: Hashable, JSONObject {
  /// Those that are held.
  package var buttons: [String]?
  package var leftPaddlePercent: Int?
  package var rightPaddlePercent: Int?
  package var batteryPercent: Int?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("buttons", "The names of those that are held", \.buttons)
    fields.add("left_paddle_percent", "From -100 to 100", \.leftPaddlePercent)
    fields.add("right_paddle_percent", "From -100 to 100", \.rightPaddlePercent)
    fields.add("battery_percent", "The battery's charge", \.batteryPercent)
  }
}

extension HeldValues {
  enum Paddle: String {
    case left = "left_paddle"
    case right = "right_paddle"
  }

  mutating func report(button: String, isDown: Bool) {
    report(isDown ? .pressed(button) : .released(button))
  }

  /// A press that is over by the time that it is reported.
  mutating func report(tap button: String) {
    report(.pressed(button))
    report(.released(button))
  }

  /// A paddle also counts as a button. At rest it shows up to 10%.
  mutating func report(_ paddle: Paddle, percent: Int) {
    let percent = percent.clamped(to: -100...100)
    if paddle == .left { paddles.left = percent } else { paddles.right = percent }
    let threshold = buttons.contains(paddle.rawValue) ? 15 : 25
    report(button: paddle.rawValue, isDown: abs(percent) >= threshold)
  }

  func buttonReadings(batteryPercent: Int?) -> ButtonReadings {
    ButtonReadings(
      buttons: hasButtons ? buttons.filter { Paddle(rawValue: $0) == nil }.sorted() : nil,
      leftPaddlePercent: paddles.left, rightPaddlePercent: paddles.right,
      batteryPercent: batteryPercent)
  }
}
