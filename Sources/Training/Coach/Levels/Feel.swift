import WatthouseBasics

/// The answer to "how did it feel?". It is kept as the activity's perceived effort.
package enum Feel: String, JSONChoice {
  case easy, moderate, hard
  case veryHard = "very_hard"
  case allOut = "all_out"

  package init(perceivedEffort: Int) {
    self = Self.allCases.first { perceivedEffort <= $0.highestEffort } ?? .allOut
  }

  /// The effort from 1 to 10 that the answer is kept as.
  package var highestEffort: Int {
    switch self {
    case .easy: 3
    case .moderate: 5
    case .hard: 7
    case .veryHard: 9
    case .allOut: 10
    }
  }

  var words: String { rawValue.replacing("_", with: " ") }
}
