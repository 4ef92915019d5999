import CommandTable

extension Command {
  static var riding: [Command] { [.ride] }
}
