/// Something that has happened in a drill.
package enum DrillReport: Hashable, Sendable {
  case step(StepResponse)
  /// A punch while the board was dark.
  case falseStart(target: Int)
  /// A timed round begins. Rounds count from 0.
  case round(Int)
  case rest(afterRound: Int)
  case end
}

package enum Outcome: UInt8, CaseIterable, Sendable {
  case hit
  case miss
  /// Another target was punched.
  case wrong
  /// The punch came too soon to be a reaction.
  case early
  /// Nothing was punched at a signal not to hit.
  case held
  case notHeld

  package var name: String { ["hit", "miss", "wrong", "early", "held", "not_held"][Int(rawValue)] }
  package var isRight: Bool { self == .hit || self == .held }
}

/// How one step went.
package struct StepResponse: Hashable, Sendable {
  /// Counted from 0.
  package let step: Int
  /// The target that was lit.
  package let target: Int
  package let outcome: Outcome
  /// From the light to the first punch, or `nil` if there was none.
  package let reactionMs: Int?
  /// Counted from 0.
  package internal(set) var round: Int

  package init(step: Int, target: Int, outcome: Outcome, reactionMs: Int?, round: Int = 0) {
    self.step = step
    self.target = target
    self.outcome = outcome
    self.reactionMs = reactionMs
    self.round = round
  }
}
