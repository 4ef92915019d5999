import CommandTable

extension Command {
  static var peripherals: [Command] {
    [.bridge, .simulate, .reflexDevice, .reflexDrill, .reflexTest]
  }
}
