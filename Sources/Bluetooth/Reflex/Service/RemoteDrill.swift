import BLECore

/// A drill as one board is told of it and reports on it. A board of the first release knows only
/// sequences, so a random drill is drawn here and sent as one.
struct RemoteDrill: Sendable {
  /// What was asked for, fitted to the board.
  let plan: DrillPlan
  /// What the board plays.
  let played: DrillPlan
  private let seed: UInt32

  static func playsPlans(_ link: any Link) -> Bool { link.attributes.contains(.reflexPlan) }

  static func reportSource(on link: any Link) -> BluetoothUUID {
    playsPlans(link) ? Characteristic.reflexReport.uuid : Characteristic.reflexResponse.uuid
  }

  /// Finds out whether the board can play it, and lights nothing.
  init(preparing wanted: DrillPlan, seed: UInt32, on link: any Link) async throws {
    let playsPlans = Self.playsPlans(link)
    guard playsPlans || wanted.kind == .sequence || wanted.kind == .random else {
      throw CoachError.onlySequences
    }
    let count =
      if playsPlans {
        min(Int(try await link.read(.reflexTargetCount)), Drill.targetCounts.upperBound)
      } else if wanted.usesWholeBoard {
        try await Self.countTargets(on: link)
      } else {
        wanted.targetsNeeded
      }
    let plan = wanted.fitted(toTargets: count, seed: seed)
    self.plan = plan
    self.seed = seed
    played = playsPlans ? plan : plan.asSequence(seed: seed).map { DrillPlan($0) } ?? plan
    guard plan.targetsNeeded <= count else { throw refusal }
    if let steps = played.sequence?.steps {
      guard try await Self.accepts(steps.map(\.target), on: link) else { throw refusal }
    }
  }

  func start(on link: any Link) async throws {
    do {
      if let steps = played.sequence?.steps {
        try await link.write(steps.map { UInt16($0.intervalMs) }, to: .reflexTiming)
      } else {
        try await link.write(PlanCommand(plan: played, seed: seed), to: .reflexPlan)
      }
    } catch BluetoothError.refused {
      throw refusal
    }
  }

  /// What a notification tells, by number. It is nothing if it is of another drill.
  func reports(in packet: Packet) -> [(Int, DrillReport)] {
    if packet.characteristic == Characteristic.reflexReport.uuid {
      let tag = played.sequence == nil ? UInt16(truncatingIfNeeded: seed) : 0
      guard let sent = try? ReportPacket(bytes: packet.bytes), sent.tag == tag else { return [] }
      if case .step(let step) = sent.report, !expects(step) { return [] }
      return [(sent.number, sent.report)]
    }
    guard let step = try? StepResponse(bytes: packet.bytes), expects(step) else { return [] }
    let isLast = step.step + 1 == played.sequence?.steps.count
    return [(step.step, .step(withinWindow(step)))] + (isLast ? [(step.step + 1, .end)] : [])
  }

  private var refusal: CoachError { .refused(targetsNeeded: plan.targetsNeeded) }

  private func expects(_ step: StepResponse) -> Bool {
    guard let sequence = played.sequence else { return step.target < played.targetsNeeded }
    return sequence.steps.dropFirst(step.step).first?.target == step.target
  }

  /// A sequence's light stays on for its whole step, which is longer than a random drill allows.
  private func withinWindow(_ step: StepResponse) -> StepResponse {
    guard let window = plan[.windowMs], let reaction = step.reactionMs, reaction >= window else {
      return step
    }
    return StepResponse(step: step.step, target: step.target, outcome: .miss, reactionMs: nil)
  }

  /// A board of the first release tells its size only by refusing a target that it lacks.
  private static func countTargets(on link: any Link) async throws -> Int {
    for target in Drill.targetNumbers.dropFirst() {
      guard try await accepts([target], on: link) else { return target }
    }
    return Drill.targetCounts.upperBound
  }

  private static func accepts(_ targets: [Int], on link: any Link) async throws -> Bool {
    do {
      try await link.write(.targets(targets.map { UInt8($0) }), to: .reflexSequence)
      return true
    } catch BluetoothError.refused {
      return false
    }
  }
}
