import CommandTable

extension Command {
  static var files: [Command] { [] }
}
