/// Why a drill did not reach its end.
package enum CoachError: Error, Equatable, CustomStringConvertible {
  case notFound(String?)
  /// It was heard, but no link lasted until the start. The text is the latest fault.
  case unreachable(String?)
  case notATrainer
  case refused(targetsNeeded: Int)
  /// The board is of the first release, and the drill is of a kind that it lacks.
  case onlySequences
  case lost(afterSteps: Int)
  case abandoned(afterSteps: Int)

  package var description: String {
    switch self {
    case .notFound(let name):
      "found no reflex trainer\(name.map { " named \"\($0)\"" } ?? "") in 30 s: "
        + "check that it is on, in range and running \"watthouse reflex device\""
    case .unreachable(let problem):
      problem ?? "the reflex trainer does not stay connected: move closer to it and try again"
    case .notATrainer: "that device is no reflex trainer: name another, or none"
    case .refused(let count):
      "the reflex trainer refused the drill, which needs \(count) targets: use only those that it has"
    case .onlySequences:
      "this reflex trainer plays only sequences and random drills: choose one of those, "
        + "or update Watthouse on the board"
    case .lost(let steps):
      "the reflex trainer went out of range after \(steps) steps: move closer to it and try again"
    case .abandoned(let steps):
      "the reflex trainer ended the drill after \(steps) steps: "
        + "check its power, and that no other coach is using it"
    }
  }
}
