extension WorkoutLibrary {
  /// Above threshold.
  static let hard: [Entry] = [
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
  ]
}
