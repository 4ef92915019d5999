import Dispatch
import WatthouseCommandTable
import WatthouseSystemCalls

@main enum Watthouse {
  static let version = "0.2.0"

  static var program: Program {
    let commands: [Command] = [
      .serve, .link, .ride, .scan, .monitor, .replay, .decode, .inspect, .convert, .import, .export,
      .history, .athletes, .addAthlete, .setAthlete, .acceptFTP, .backup, .restore, .repair,
      .today, .plan, .makePlan, .endPlan, .bridge, .simulate,
      .reflexDevice, .reflexDrill, .reflexTest, .doctor, .manual,
    ]
    return Program(
      name: "watthouse", version: version, summary: "Indoor training with no subscription",
      commands: commands, commonFlags: [.json, .data, .adapter])
  }

  static func main() {
    Signals.ignoreWriteFailures()
    do {
      switch try program.parse(Array(CommandLine.arguments.dropFirst())) {
      case .show(let text): Console.print(text)
      case .run(let command, let invocation): try run(command.work, invocation)
      }
    } catch {
      fail(error)
    }
  }

  private static func run(_ work: Command.Work, _ invocation: Invocation) throws {
    switch work {
    case .blocking(let run): try run(invocation)
    case .concurrent(let run):
      Task {
        do { try await run(invocation) } catch { fail(error) }
        ThisProcess.exit(status: 0)
      }
      dispatchMain()
    }
  }

  private static func fail(_ error: any Error) -> Never {
    Console.note("watthouse: \(error)")
    ThisProcess.exit(status: error is UsageError ? 2 : 1)
  }
}
