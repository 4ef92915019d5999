import CommandTable

extension Command {
  static var serving: [Command] { [.serve, .link] }
}
