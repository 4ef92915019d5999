/// What a ride asks of its athlete where no trainer holds the effort. A simulated rider follows it.
package struct Instruction: Hashable, Sendable {
  package static let stop = Instruction(watts: 0)

  /// 0 means to stop.
  package var watts: Double?
  package var beatsPerMinute: Double?
  package var rpm: Double?
  package var strokesPerMinute: Double?

  package init(watts: Double?) { self.watts = watts }
}
