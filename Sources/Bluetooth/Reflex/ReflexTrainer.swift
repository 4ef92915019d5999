import BLECore
import WatthouseBasics

/// The device's end of the reflex service. A drill runs on while the coach is out of range.
package actor ReflexTrainer: GATTService {
  package static let uuid = BluetoothUUID.reflexService
  /// The name that it advertises.
  package static let name = "Reflex"

  @Served(.reflexResponse) private var response = StepResponse(
    step: 0, target: 0, outcome: .miss, reactionMs: nil)

  private let board: any ReflexBoard
  private let clock: any Timeline
  private var targets: [Int] = []
  /// The present drill or the latest, whose responses can be asked for again.
  private var run: DrillRun?
  private var playing: Task<Void, Never>?

  package init(board: any ReflexBoard, clock: any Timeline) {
    self.board = board
    self.clock = clock
  }

  package var attributes: [any Attribute] {
    [
      Characteristic.reflexSequence.onWrite(perform), Characteristic.reflexTiming.onWrite(start),
      $response,
    ]
  }

  /// Ends the drill, if there is one, and puts the lights out.
  package func stop() {
    playing?.cancel()
    playing = nil
    board.light(nil)
  }

  private func perform(_ command: SequenceCommand) throws(ATTError) {
    switch command {
    case .stop: stop()
    case .resend: for earlier in run?.responses ?? [] { response = earlier }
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
    stop()
    run = DrillRun(drill)
    let activity = board.activity()
    playing = clock.spawn {
      try? await race {
        try await self.playSteps()
      } against: {
        for await _ in activity { await self.takePunches() }
      }
    }
  }

  private func playSteps() async throws {
    while !Task.isCancelled, let step = run?.nextStep {
      let litAt = board.light(step.target)
      run?.beginStep(litAt: litAt)
      try await clock.sleep(for: step.interval)
      // A punch in the step's last moment counts even if its signal is still on the way.
      takePunches()
      try Task.checkCancellation()
      report(run?.endStep())
    }
  }

  private func takePunches() {
    guard !Task.isCancelled else { return }
    for punch in board.takePunches() { report(run?.take(punch)) }
  }

  private func report(_ decided: StepResponse?) {
    guard let decided else { return }
    board.light(nil)
    response = decided
  }
}
