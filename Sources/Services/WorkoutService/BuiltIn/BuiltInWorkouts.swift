import Training
import WatthouseTrainingFiles

extension WorkoutLibrary {
  /// From easy to hard, then heart rate, tests and rowing. Scripts use the ids, so they stay.
  static let builtIn = steady + hard + heartRate + testsAndRowing + fromTwoKPace

  private static let testsAndRowing: [Entry] = [
    entry(
      "ramp-test", "Ramp test",
      """
      > Test. Finds your FTP in about 25 minutes. The power rises each minute until you can no \
      longer hold it.

      - Stay seated throughout 270^ The test begins. Go on until you cannot <!> 5m ramp 40-46%
      \(rampStages)
      - 7m 40%
      """),
    entry(
      "twenty-minute-test", "Twenty-minute test",
      """
      > Test. Your FTP is about 95% of the mean power that you hold for the twenty minutes.

      - 12m ramp 45-80%

      3x
      - 1m 105% 100rpm
      - 1m 55%

      - 5m 55%
      - Start a little too easy 600^ Halfway 1020^ Now empty the tank <!> 20m freeride slope 2%
      - 7m ramp 50-40%
      """),
    entry(
      "rowing-four-500s", "Rowing: four 500s",
      """
      > Rowing. Short pieces near your pace for 2,000 m.

      - 8m 60% 18-20spm

      4x
      - 500mtr 125% 28-32spm
      - 2m rest

      - 5m 50% 18-20spm
      """),
    entry(
      "rowing-rate-ladder", "Rowing: rate ladder",
      """
      > Rowing. Steady work, with the rate and the power rising together.

      - 5m 55% 18spm

      2x
      - 4m 65% 18spm
      - 3m 72% 20spm
      - 2m 80% 22spm
      - 1m 90% 24spm
      - 1m30s rest

      - 4m 50% 18spm
      """),
  ]

  /// They go on to twice the FTP, in case the rider's is set far too low.
  private static var rampStages: String {
    stride(from: 52, through: 202, by: 6).map { "- 1m \($0)% ramptest" }.joined(separator: "\n")
  }

  static func entry(_ id: String, _ name: String, _ text: String) -> Entry {
    guard var workout = try? WorkoutText(text).workout else {
      preconditionFailure("The built-in workout \(id) has a mistake")
    }
    workout.name = name
    return Entry(id: id, workout: workout, typed: text)
  }
}
