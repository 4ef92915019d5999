import CommandTable

extension Command {
  static var records: [Command] { [] }
}
