extension WorkoutLibrary {
  /// For a rower or a SkiErg. Each fits a Concept2 monitor.
  static let fromTwoKPace: [Entry] = [
    entry(
      "rowing-steady-state", "Rowing: steady state",
      """
      > Rowing. Long, light and at a low rate. You should be able to talk all the way.

      3x
      - 15m 2k+22 18-20spm
      - 1m30s rest
      """),
    entry(
      "rowing-threshold-eights", "Rowing: three eights",
      """
      > Rowing. A little slower than your pace for 5,000 m. Make the last as fast as the first.

      - Warm up 8m 2k+25 18-20spm

      3x
      - 8m 2k+10 24-26spm
      - 3m rest

      - Cool down 5m 2k+30 18-20spm
      """),
    entry(
      "rowing-pyramid", "Rowing: pyramid",
      """
      > Rowing. Up to 1,000 m and down again, at the pace of your 2,000 m.

      - Warm up 10m 2k+25 18-20spm
      - 1m rest
      - 250mtr 2k pace 30-32spm
      - 1m30s rest
      - 500mtr 2k pace 30-32spm
      - 3m rest
      - 1000mtr 2k pace 28-30spm
      - 5m rest
      - 500mtr 2k pace 30-32spm
      - 3m rest
      - 250mtr 2k-2 32-34spm
      - 1m30s rest
      - Cool down 5m 2k+30 18-20spm
      """),
  ]
}
