/// A drill under way: which step is on, and how each has gone. Time is an argument, on the board's clock.
package struct DrillRun: Sendable {
  /// Nobody reacts faster than this, so a quicker punch was a guess.
  package static let fastestReaction = Duration.milliseconds(100)

  package let drill: Drill
  /// One for each step that is decided, in order.
  package private(set) var responses: [StepResponse] = []
  private var current: (number: Int, litAt: Duration)?

  package init(_ drill: Drill) { self.drill = drill }

  /// The step to light once the present one is over, or `nil` after the last.
  package var nextStep: Drill.Step? { drill.steps.dropFirst(responses.count).first }

  /// Begins ``nextStep``, whose LED came on at this time.
  package mutating func beginStep(litAt time: Duration) {
    if nextStep != nil { current = (responses.count, time) }
  }

  /// The response, if this is the first punch of the present step.
  package mutating func take(_ punch: Punch) -> StepResponse? {
    guard let current else { return nil }
    let step = drill.steps[current.number]
    let reaction = punch.time - current.litAt
    guard reaction >= .zero, reaction < step.interval else { return nil }
    let outcome: Outcome =
      punch.target != step.target ? .wrong : reaction < Self.fastestReaction ? .early : .hit
    return decide(outcome, reactionMs: Int(reaction / .milliseconds(1)))
  }

  /// Ends the present step. The response is a miss, unless a punch has decided it.
  package mutating func endStep() -> StepResponse? { decide(.miss, reactionMs: nil) }

  private mutating func decide(_ outcome: Outcome, reactionMs: Int?) -> StepResponse? {
    guard let number = current?.number else { return nil }
    current = nil
    let target = drill.steps[number].target
    let response = StepResponse(
      step: number, target: target, outcome: outcome, reactionMs: reactionMs)
    responses.append(response)
    return response
  }
}
