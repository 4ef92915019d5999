import BLECore

/// Names a drill in a way that is the same for all results that can be compared. It is stored, so
/// the way to make it never changes.
package enum DrillKey {
  /// The plan must be fitted to a board. A sequence goes by its name too.
  package static func of(_ plan: DrillPlan, named name: String) -> String {
    guard let sequence = plan.sequence else { return hash(PlanCommand(plan: plan, seed: 0).bytes) }
    guard plan.drawsTargets else {
      return ofSequence(named: name, targets: sequence.steps.map(\.target))
    }
    return hash(sequence.steps.map { UInt16($0.intervalMs) }.bytes + [UInt8(plan.targets.count)])
  }

  /// It leaves out the intervals, since results from the first release do not hold them.
  package static func ofSequence(named name: String, targets: [Int]) -> String {
    hash(Array(name.utf8) + [0xFF] + targets.map { UInt8(clamping: $0) })
  }

  /// FNV-1a, of 64 bits.
  private static func hash(_ bytes: [UInt8]) -> String {
    let sum = bytes.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    return String(sum, radix: 36)
  }
}
