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
  fileprivate static let random = Flag("random", "N", help: "Draw N targets, in place of --targets")
  fileprivate static let drill = Flag(
    "drill", "NAME", help: "A saved drill, or one of: \(builtInKeys)")
  fileprivate static let seed = Flag(
    "seed", "N", help: "Draw the same lights as this seed did before")
}

private let builtInKeys = BuiltInDrill.all.map(\.key).joined(separator: ", ")

extension Command {
  static var reflexDrill: Command {
    Command(
      "reflex drill", summary: "Run a drill on a reflex trainer, and save the results",
      details: """
        It looks for the trainer for 30 seconds, and lights the first target 3 seconds after \
        connecting. If the link drops, the drill runs on and the missed steps are fetched afterwards. \
        With --random and no --intervals, the waits are drawn too.
        """,
      flags: [.targets, .intervals, .random, .drill, .seed, .device, .athlete, .speed]
    ) { invocation in
      let given = try invocation.plan()
      let seed = try invocation.whole(.seed, in: 0...Int(UInt32.max)).map { UInt32($0) }
      guard invocation.strings(.device).count <= 1 else {
        throw UsageError("a drill runs on one trainer: give --device once")
      }
      try await invocation.withRadioSetup { setup in
        let store = try Store(folder: invocation.dataFolder)
        let athlete = try await store.read { try $0.athlete(named: invocation.string(.athlete)) }
        let (name, plan) = try await store.read {
          try given ?? $0.drill(named: invocation.string(.drill) ?? "")
        }
        Console.note("Looking for the reflex trainer")
        let result = try await DrillRunner(setup.devices.first, on: setup.radio).run(
          plan, named: name, seed: seed ?? .random(in: 0...UInt32.max), for: athlete.id,
          savingIn: store
        ) { event, _ in invocation.show(event) }
        guard !result.responses.isEmpty else { return }
        let drawn = result.seed.map { " (seed \($0))" } ?? ""
        Console.note("Saved for \(Console.harmless(athlete.name)): \(result.score.text)\(drawn)")
      }
    }
  }
}

extension Records {
  fileprivate func drill(named name: String) throws -> (name: String, plan: DrillPlan) {
    let wanted = name.lowercased()
    if let saved = try drills().first(where: { $0.name.lowercased() == wanted }) {
      return (saved.name, saved.plan)
    }
    guard
      let found = BuiltInDrill.all.first(where: { [$0.key, $0.name.lowercased()].contains(wanted) })
    else {
      throw Refusal.notFound(
        "there is no drill \"\(name)\": name a saved one, or one of \(builtInKeys)")
    }
    return (found.name, found.plan)
  }
}

extension Invocation {
  /// The drill that the flags spell out, or `nil` if they name one.
  fileprivate func plan() throws(UsageError) -> (name: String, plan: DrillPlan)? {
    let targets = try integers(.targets, in: Drill.targetNumbers)
    let intervals = try integers(.intervals, in: Drill.intervalsMs)
    let count = try whole(.random, in: Drill.stepCounts)
    guard [Flag.targets, .random, .drill].count(where: has) == 1,
      targets == nil || intervals != nil, !has(.drill) || intervals == nil
    else {
      throw UsageError("give the drill with --targets and --intervals, or --random, or --drill")
    }
    guard targets == nil || !has(.seed) else {
      throw UsageError("--targets draws nothing: leave out --seed, or use --random")
    }
    guard let steps = targets ?? count.map({ Array(repeating: 0, count: $0) }) else { return nil }
    do {
      guard let intervals else { return ("Random", try DrillPlan(.random, [.count: steps.count])) }
      let lengths = intervals.count == 1 ? steps.map { _ in intervals[0] } : intervals
      let drill = try Drill(targets: steps, intervalsMs: lengths)
      return (count == nil ? "Drill" : "Random", DrillPlan(drill, drawingTargets: count != nil))
    } catch {
      throw UsageError("\(error)")
    }
  }

  fileprivate func whole(_ flag: Flag, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
    let numbers = try integers(flag, in: range)
    guard numbers?.count ?? 1 == 1 else { throw UsageError("--\(flag.name) takes one number") }
    return numbers?.first
  }

  fileprivate func show(_ event: Coach.Event) {
    switch event {
    case .getReady: Console.note("Get ready")
    case .connection(let status) where status.state == .lost && status.problem == nil:
      Console.note("The link dropped: reconnecting")
    case .report(.step(let step)):
      let time = step.reactionMs.map { " in \($0) ms" } ?? ""
      emit(step.json, or: "Step \(step.step), target \(step.target): \(step.outcome.name)\(time)")
    case .report(.falseStart(let target)): Console.note("False start on target \(target)")
    case .report(.round(let round)): Console.note("Round \(round + 1)")
    case .report(.rest): Console.note("Rest")
    case .connection, .started, .report(.end): break
    }
  }
}

extension DrillScore {
  fileprivate var text: String {
    let times = [("median", medianMs), ("best", bestMs), ("spread", spreadMs)].compactMap {
      name, ms in
      ms.map { ", \(name) \($0.text(places: 0)) ms" }
    }
    let starts =
      falseStarts == 0 ? "" : ", \(falseStarts) false \(falseStarts == 1 ? "start" : "starts")"
    return "\(hits) of \(steps - held) hit" + starts + times.joined()
  }
}
