import CommandTable

extension Command {
  static var training: [Command] { [] }
}
