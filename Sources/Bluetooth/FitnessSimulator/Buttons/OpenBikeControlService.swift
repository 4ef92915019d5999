import BLECore
import FitnessDevices

extension SimulatedController {
  static let openBikeControl = Self(
    id: "controller", name: "Demo controller",
    buttons: [
      "shift_up", "shift_down", "harder", "easier", "steer_left", "steer_right", "next_interval",
      "pause", "resume",
    ]
  ) { _ in OpenBikeControlService() }
}

private actor OpenBikeControlService: ButtonService {
  static let uuid = OpenBikeControl.service
  @Served(OpenBikeControl.buttonStates) private var states: [UInt8] = [0x01]

  var attributes: [any Attribute] { [$states, OpenBikeControl.appInformation.onWrite { _ in }] }

  /// As the BikeControl app does, a shifter also says "harder" or "easier".
  func set(_ button: String, isDown: Bool) {
    let names = [button, ["shift_up": "harder", "shift_down": "easier"][button]]
    let numbers = OpenBikeControl.buttons.filter { names.contains($0.value) }.keys.sorted()
    states = [0x01] + numbers.flatMap { [$0, isDown ? 1 : 0] }
  }
}
