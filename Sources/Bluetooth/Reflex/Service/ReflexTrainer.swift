import BLECore
import WatthouseBasics

/// The device's end of the reflex service. A drill runs on while the coach is out of range.
package actor ReflexTrainer: GATTService {
  package static let uuid = BluetoothUUID.reflexService
  /// The name that it advertises.
  package static let name = "Reflex"

  @Served(.reflexResponse) private var response = StepResponse(
    step: 0, target: 0, outcome: .miss, reactionMs: nil)
  @Served(.reflexReport) private var packet = ReportPacket(tag: 0, number: 0, report: .end)

  private let board: any ReflexBoard
  private let clock: any Timeline
  private var targets: [Int] = []
  /// The present drill or the latest, whose reports can be asked for again.
  private var run: DrillRun?
  private var tag: UInt16 = 0
  private var sent = 0
  private var lights: [Int] = []
  private var listening: Task<Void, Never>?
  private var timer: Task<Void, Never>?

  package init(board: any ReflexBoard, clock: any Timeline) {
    self.board = board
    self.clock = clock
  }

  package var attributes: [any Attribute] {
    [
      Characteristic.reflexSequence.onWrite(perform), Characteristic.reflexTiming.onWrite(start),
      $response, Characteristic.reflexTargetCount.constant(UInt8(board.targetCount)),
      Characteristic.reflexPlan.onWrite(startPlan), $packet,
      Characteristic.reflexRepeat.onWrite(repeatReports),
    ]
  }

  /// Ends the drill, if there is one, and puts the lights out.
  package func stop() {
    listening?.cancel()
    timer?.cancel()
    (listening, timer) = (nil, nil)
    show([])
  }

  private func perform(_ command: SequenceCommand) throws(ATTError) {
    switch command {
    case .stop: stop()
    case .resend: for report in run?.reports ?? [] { respond(to: report) }
    case .targets(let wanted):
      guard Drill.stepCounts.contains(wanted.count) else { throw .invalidLength }
      guard wanted.allSatisfy({ $0 < board.targetCount }) else { throw .valueNotAllowed }
      targets = wanted.map { Int($0) }
    }
  }

  private func start(intervalsMs: [UInt16]) throws(ATTError) {
    guard intervalsMs.count == targets.count else { throw .invalidLength }
    guard let drill = try? Drill(targets: targets, intervalsMs: intervalsMs.map { Int($0) }) else {
      throw .valueNotAllowed
    }
    try startPlan(PlanCommand(plan: DrillPlan(drill), seed: 0))
  }

  private func startPlan(_ command: PlanCommand) throws(ATTError) {
    guard command.plan.targetsNeeded <= board.targetCount else { throw .valueNotAllowed }
    stop()
    run = DrillRun(command.plan, seed: command.seed)
    (tag, sent) = (UInt16(truncatingIfNeeded: command.seed), 0)
    let activity = board.activity()
    // Punches from before the drill would delay its first step's.
    _ = board.takePunches()
    listening = clock.spawn { for await _ in activity { await self.takePunches() } }
    carryOut()
  }

  private func repeatReports(from first: UInt16) throws(ATTError) {
    for (number, report) in (run?.reports ?? []).enumerated().dropFirst(Int(first))
      .prefix(ReportPacket.batch)
    {
      packet = ReportPacket(tag: tag, number: number, report: report)
    }
  }

  private func takePunches() {
    guard !Task.isCancelled else { return }
    for punch in board.takePunches() { run?.take(punch) }
    carryOut()
  }

  private func timeUp() {
    // A punch in a stage's last moment counts even if its signal is still on the way.
    takePunches()
    guard !Task.isCancelled else { return }
    run?.timeUp()
    carryOut()
  }

  /// Brings the lights, the timer and the coach up to date with the run, in that order.
  private func carryOut() {
    guard let wanted = run?.lights else { return }
    if run?.isOver == true {
      stop()
    } else if run?.needsBeginning == true {
      let time = show(wanted)
      let deadline = clock.now + (run?.begin(at: time) ?? .zero)
      timer?.cancel()
      timer = clock.spawn { [clock] in
        try? await clock.sleep(until: deadline)
        await self.timeUp()
      }
    } else if wanted != lights {
      show(wanted)
    }
    while let report = run?.reports.dropFirst(sent).first {
      respond(to: report)
      packet = ReportPacket(tag: tag, number: sent, report: report)
      sent += 1
    }
  }

  @discardableResult private func show(_ targets: [Int]) -> Duration {
    lights = targets
    return board.light(targets)
  }

  /// The response characteristic tells only of the steps of sequences.
  private func respond(to report: DrillReport) {
    if run?.plan.kind == .sequence, case .step(let step) = report { response = step }
  }
}
