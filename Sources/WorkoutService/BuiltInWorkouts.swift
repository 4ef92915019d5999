import Training
import WorkoutFormats

extension WorkoutLibrary {
  /// From easy to hard, then tests and rowing. An id is stored with each ride, so it never changes.
  static let builtIn: [Entry] = [
    entry(
      "recovery-spin", "Recovery spin",
      """
      > Recovery. Light enough to feel pointless, which is the point.

      - 5m ramp 40-50%
      - Keep it light 20m 50% 90-100rpm
      - 5m ramp 50-40%
      """),
    entry(
      "openers", "Openers",
      """
      > Recovery. For the day before an event: a few short efforts, and nothing that tires.

      - 10m ramp 45-70%

      3x
      - 1m 105%
      - 3m 55%

      2x
      - Quick, not all out 15s 150%
      - 2m45s 50%

      - 5m ramp 55-40%
      """),
    entry(
      "endurance-hour", "Endurance hour",
      """
      > Endurance. A pace at which you can talk in sentences.

      - 9m ramp 45-65%

      3x
      - 10m 67%
      - 5m 73%

      - 6m ramp 65-45%
      """),
    entry(
      "long-steady-ride", "Long steady ride",
      """
      > Endurance. Two hours, with a short lift every 25 minutes to keep you awake.

      - 12m ramp 45-65%

      4x
      - 22m 68%
      - Stand up, then drink 3m 80%

      - 8m ramp 65-45%
      """),
    entry(
      "cadence-ladder", "Cadence ladder",
      """
      > Endurance. The power stays while the legs go from slow to fast.

      - 8m ramp 45-65%

      2x
      - 4m 68% 70rpm
      - 4m 68% 85rpm
      - 4m 68% 100rpm
      - Keep your hips still 1m 68% 110rpm
      - 3m 55%

      - 5m ramp 60-40%
      """),
    entry(
      "steady-heart", "Steady heart",
      """
      > Endurance by heart rate. The power adjusts to keep your pulse in zone 2. It needs a \
      strap, and your heart rate limits.

      - 10m ramp 45-62%
      - 35m Z2 HR
      - 5m ramp 55-40%
      """),
    entry(
      "tempo-blocks", "Tempo blocks",
      """
      > Tempo. Three blocks of steady pressure.

      - 10m ramp 45-72%

      3x
      - 12m 82%
      - 3m 55%

      - 5m ramp 60-40%
      """),
    entry(
      "big-gear-climbs", "Big gear climbs",
      """
      > Tempo at a low cadence. Stay seated, and pedal faster if your knees object.

      - 10m ramp 45-75%

      4x
      - 6m 85% 55-65rpm
      - 3m 55% 90-100rpm

      - 4m ramp 60-40%
      """),
    entry(
      "sweet-spot-starter", "Sweet spot starter",
      """
      > Sweet spot. Just under threshold, in pieces that anyone can finish.

      - 10m ramp 45-75%

      3x
      - 7m 89%
      - 3m 55%

      - 5m ramp 60-40%
      """),
    entry(
      "sweet-spot-hour", "Sweet spot hour",
      """
      > Sweet spot. Much of the gain of threshold work, for less fatigue.

      - 10m ramp 45-75%

      3x
      - 12m 91%
      - 3m 55%

      - 5m ramp 60-40%
      """),
    entry(
      "threshold-eights", "Threshold eights",
      """
      > Threshold. Four efforts at your FTP.

      - 10m ramp 45-80%
      - 2m 55%

      4x
      - 8m 100%
      - 3m 55%

      - 4m ramp 55-40%
      """),
    entry(
      "two-twenties", "Two twenties",
      """
      > Threshold. Long enough to teach you to be patient.

      - 10m ramp 45-80%
      - 2m 55%
      - Settle in 600^ Halfway <!> 20m 96%
      - 6m 55%
      - Same again 600^ Halfway 1080^ Two minutes left <!> 20m 96%
      - 7m ramp 60-40%
      """),
    entry(
      "over-and-under", "Over and under",
      """
      > Threshold. Learn to recover while still working hard.

      - 10m ramp 45-80%
      - 3m 55%

      4x
      - 2m 92%
      - 1m 107%

      - 5m 55%

      4x
      - 2m 92%
      - 1m 107%

      - 5m 55%

      4x
      - 2m 92%
      - 1m 107%

      - 6m ramp 55-40%
      """),
    entry(
      "pyramid", "Pyramid",
      """
      > Threshold to VO2 max. The shorter the effort, the harder.

      - 10m ramp 45-80%
      - 2m 55%
      - 5m 98%
      - 2m 50%
      - 3m 108%
      - 2m 50%
      - 2m 116%
      - 2m 50%
      - 1m 130%
      - 2m 50%
      - 2m 116%
      - 2m 50%
      - 3m 108%
      - 2m 50%
      - 5m 98%
      - 2m 50%
      - 3m ramp 55-40%
      """),
    entry(
      "five-threes", "Five threes",
      """
      > VO2 max. Breathing should be the limit, and not the legs.

      - 12m ramp 45-85%
      - 3m 55%

      5x
      - 3m 115% 95-105rpm
      - 3m 50%

      - 5m ramp 55-40%
      """),
    entry(
      "four-fours", "Four fours",
      """
      > VO2 max. Long efforts that end close to your highest pulse.

      - 12m ramp 45-85%
      - 3m 55%

      4x
      - 4m 110%
      - 4m 50%

      - 5m ramp 55-40%
      """),
    entry(
      "thirty-thirties", "Thirty thirties",
      """
      > VO2 max. The rests are too short for your breathing to settle.

      - 10m ramp 45-80%
      - 2m 55%

      8x
      - 30s 125%
      - 30s 50%

      - 4m 50%

      8x
      - 30s 125%
      - 30s 50%

      - 4m 50%

      8x
      - 30s 125%
      - 30s 50%

      - 6m ramp 55-40%
      """),
    entry(
      "hard-minutes", "Hard minutes",
      """
      > Anaerobic. Each minute is a little longer than you would like.

      - 12m ramp 45-85%
      - 3m 55%

      7x
      - 1m 140%
      - 3m 50%

      - 7m ramp 55-40%
      """),
    entry(
      "sprints", "Sprints",
      """
      > Sprint. ERG lets go for each effort, so shift up and give it everything.

      - 12m ramp 45-80%
      - 3m 55%

      6x
      - All out 15s freeride slope 4%
      - 3m45s 50%

      - 6m ramp 55-40%
      """),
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

  private static func entry(_ id: String, _ name: String, _ text: String) -> Entry {
    guard var workout = try? WorkoutText(text).workout else {
      preconditionFailure("The built-in workout \(id) has a mistake")
    }
    workout.name = name
    return Entry(id: id, workout: workout, typed: text)
  }
}
