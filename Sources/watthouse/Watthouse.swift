import CommandTable
import Glibc
import SystemCalls

@main enum Watthouse {
  static let version = "0.1.0"

  static var program: Program {
    let areas: [[Command]] = [
      Command.serving, Command.riding, Command.devices, Command.files, Command.records,
      Command.training, Command.roads, Command.peripherals, Command.machine, [.manual],
    ]
    return Program(
      name: "watthouse", version: version, summary: "Indoor training with no subscription",
      commands: areas.flatMap { $0 }, commonFlags: [.json, .data, .adapter])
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
