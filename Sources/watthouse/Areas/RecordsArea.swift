import CommandTable

extension Command {
  static var records: [Command] { [.history, .athletes, .addAthlete, .setAthlete, .repair] }
}
