import CommandTable

extension Command {
  static var devices: [Command] { [] }
}
