import CommandTable

extension Command {
  static var files: [Command] { [.inspect, .convert, .backup, .restore] }
}
