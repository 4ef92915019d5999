import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

typealias Step = Workout.Step

func read(_ text: String, as name: String) throws -> Workout {
  try Workout(fileBytes: Array(text.utf8), name: name)
}

/// The message that a file is refused with, or nothing if it is read.
func refusal(of text: String, as name: String) -> String {
  do { _ = try read(text, as: name) } catch { return "\(error)" }
  return ""
}

func timed(
  _ seconds: Double, _ target: Workout.Target?, rpm: ClosedRange<Double>? = nil,
  role: Step.Role? = nil, cues: [Workout.Cue] = []
) -> Step {
  Step(.time(seconds: seconds), target: target, cadence: rpm, role: role, cues: cues)
}

func zwo(_ blocks: String, header: String = "") -> String {
  "<workout_file>\(header)<workout>\n\(blocks)\n</workout></workout_file>"
}

func course(_ points: String, header: String = "MINUTES PERCENT") -> String {
  "[COURSE HEADER]\n\(header)\n[END COURSE HEADER]\n[COURSE DATA]\n\(points)\n[END COURSE DATA]\n"
}
