extension WorkoutLibrary {
  /// From recovery to threshold.
  static let steady: [Entry] = [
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
  ]
}
