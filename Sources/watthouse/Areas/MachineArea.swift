import CommandTable

extension Command {
  static var machine: [Command] { [.doctor] }
}
