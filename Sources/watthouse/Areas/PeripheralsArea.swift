import CommandTable

extension Command {
  static var peripherals: [Command] { [] }
}
