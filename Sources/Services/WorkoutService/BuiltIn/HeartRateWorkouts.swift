extension WorkoutLibrary {
  /// For any sport. The heart takes a minute or two to follow, so no step is shorter than that.
  static let heartRate: [Entry] = [
    entry(
      "heart-rate-easy", "Easy half hour by heart rate",
      """
      > Endurance by heart rate, in any sport. You should be able to talk all the way.

      - Warm up gently 5m Z1 HR
      - Settle in. You should be able to talk 20m Z2 HR
      - Cool down 5m Z1 HR
      """),
    entry(
      "heart-rate-base", "Base hour by heart rate",
      """
      > Endurance by heart rate, in any sport. If your heart rate drifts up, slow down.

      - Warm up gently 8m Z1 HR
      - Settle in 1400^ Halfway. Have a drink <!> 47m Z2 HR
      - Cool down 5m Z1 HR
      """),
    entry(
      "heart-rate-tempo", "Tempo blocks by heart rate",
      """
      > Tempo by heart rate, in any sport. Three blocks at which you can speak only in short phrases.

      - Warm up gently 4m Z1 HR
      - 6m Z2 HR

      3x
      - Build over the first two minutes 8m Z3 HR
      - Ease off 3m Z2 HR

      - Cool down 4m Z1 HR
      """),
    entry(
      "heart-rate-four-by-four", "Four fours by heart rate",
      """
      > Threshold by heart rate, in any sport. Hold an even effort, and let your heart rate come up to it.

      - Warm up gently 4m Z1 HR
      - 6m Z2 HR

      4x
      - Hard and even. Your heart needs a minute to follow 4m Z4 HR
      - Keep moving 3m Z2 HR

      - Cool down 4m Z1 HR
      """),
  ]
}
