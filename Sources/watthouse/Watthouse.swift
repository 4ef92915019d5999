import CommandTable
import Glibc
import SystemCalls

@main enum Watthouse {
  static let version = "0.1.0"

  static var program: Program {
    let commands: [Command] = [
      .serve, .link, .ride, .scan, .monitor, .replay, .decode, .inspect, .convert, .import, .export,
      .history, .athletes, .addAthlete, .setAthlete, .backup, .restore, .repair, .bridge, .simulate,
      .reflexDevice, .reflexDrill, .reflexTest, .doctor, .manual,
    ]
    return Program(
      name: "watthouse", version: version, summary: "Indoor training with no subscription",
      commands: commands, commonFlags: [.json, .data, .adapter])
  }

  static func main() async {
    Signals.ignoreWriteFailures()
    do {
      switch try program.parse(Array(CommandLine.arguments.dropFirst())) {
      case .show(let text): Console.print(text)
      case .run(let command, let invocation): try await command.run(invocation)
      }
    } catch {
      Console.note("watthouse: \(error)")
      exit(error is UsageError ? 2 : 1)
    }
  }
}
