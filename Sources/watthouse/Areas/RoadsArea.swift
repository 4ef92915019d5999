import CommandTable

extension Command {
  static var roads: [Command] { [] }
}
