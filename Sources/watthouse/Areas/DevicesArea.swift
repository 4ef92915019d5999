import CommandTable

extension Command {
  static var devices: [Command] { [.scan, .monitor, .replay, .decode] }
}
