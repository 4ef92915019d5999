import CommandTable

extension Command {
  static var files: [Command] { [.inspect, .convert, .import, .export, .backup, .restore] }
}
