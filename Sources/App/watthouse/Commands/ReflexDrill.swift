import BLECore
import WatthouseBasics
import WatthouseCommandTable
import WatthouseReflex
import WatthouseReflexService
import WatthouseStore
import WatthouseSystemCalls

extension Flag {
  fileprivate static let targets = Flag("targets", "N,...", help: "The targets to light, from 0")
  fileprivate static let intervals = Flag(
    "intervals", "MS,...", help: "Each step's length, or one length for all")
}

extension Command {
  static var reflexDrill: Command {
    Command(
      "reflex drill", summary: "Run a drill on a reflex trainer, and save the results",
      details: """
        It looks for the trainer for 30 seconds, and lights the first target 3 seconds after \
        connecting. If the link drops, the drill runs on and the missed steps are fetched afterwards.
        """,
      flags: [.targets, .intervals, .device, .athlete, .speed]
    ) { invocation in
      let drill = try invocation.drill()
      guard invocation.strings(.device).count <= 1 else {
        throw UsageError("a drill runs on one trainer: give --device once")
      }
      try await invocation.withRadioSetup { setup in
        let store = try Store(folder: invocation.dataFolder)
        let athlete = try await store.read { try $0.athlete(named: invocation.string(.athlete)) }
        let responses = Locked<[StepResponse]>([])
        let runner = DrillRunner(setup.devices.first, on: setup.radio)
        Console.note("Looking for the reflex trainer")
        try await runner.run(drill, named: "Drill", for: athlete.id, savingIn: store) { event in
          invocation.show(event)
          if case .response(let response) = event { responses.withLock { $0.append(response) } }
        }
        let score = DrillScore(responses.withLock { $0 })
        if score.steps > 0 {
          Console.note("Saved for \(Console.harmless(athlete.name)): \(score.text)")
        }
      }
    }
  }
}

extension Invocation {
  fileprivate func drill() throws(UsageError) -> Drill {
    guard let targets = try integers(.targets, in: 0...Drill.targetCounts.upperBound - 1),
      let intervals = try integers(.intervals, in: Drill.intervalsMs)
    else { throw UsageError("give the drill with --targets and --intervals") }
    let lengths = intervals.count == 1 ? targets.map { _ in intervals[0] } : intervals
    do { return try Drill(targets: targets, intervalsMs: lengths) } catch {
      throw UsageError("\(error)")
    }
  }

  fileprivate func show(_ event: Coach.Event) {
    switch event {
    case .getReady: Console.note("Get ready")
    case .connection(let status) where status.state == .lost && status.problem == nil:
      Console.note("The link dropped: reconnecting")
    case .response(let step):
      let time = step.reactionMs.map { " in \($0) ms" } ?? ""
      emit(step.json, or: "Step \(step.step), target \(step.target): \(step.outcome.name)\(time)")
    case .connection, .started: break
    }
  }
}

extension DrillScore {
  fileprivate var text: String {
    let times = [("median", medianMs), ("best", bestMs), ("spread", spreadMs)].compactMap {
      name, ms in
      ms.map { ", \(name) \($0.text(places: 0)) ms" }
    }
    return "\(hits) of \(steps) hit" + times.joined()
  }
}
