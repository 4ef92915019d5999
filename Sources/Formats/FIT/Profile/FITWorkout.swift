/// The fields of a ``FITMessage/Kind/workout`` message.
public enum FITWorkout {
  /// As ``FITSport/sport``.
  public static let sport = FITField<Int>(4, .enumeration)
  /// The number of step messages. Some files state it wrongly.
  public static let stepCount = FITField<Int>(6, .uint16)
  /// The workout's name.
  public static let name = FITField<String>(8, .string)
  /// As ``FITSport/subSport``.
  public static let subSport = FITField<Int>(11, .enumeration)
  /// What the author says about it.
  public static let description = FITField<String>(17, .string)
}

/// The fields of a ``FITMessage/Kind/workoutStep`` message.
public enum FITWorkoutStep {
  /// The step's name.
  public static let name = FITField<String>(0, .string)
  /// What ends it: 0 time, 1 distance, 5 the lap button; 6 repeats earlier steps.
  public static let durationType = FITField<Int>(1, .enumeration)
  /// Milliseconds, centimetres, or the index of the first step to repeat.
  public static let durationValue = FITField<Int>(2, .uint32)
  /// 0 speed, 1 heart rate, 2 none, 3 cadence, 4 power, 5 grade, 6 resistance.
  public static let targetType = FITField<Int>(3, .enumeration)
  /// A zone, or 0 for the custom range. For a repeat, the number of times.
  public static let targetValue = FITField<Int>(4, .uint32)
  /// The range's low end. Power is percent of FTP up to 1000, and above that watts + 1000.
  public static let customTargetLow = FITField<Int>(5, .uint32)
  /// The range's high end.
  public static let customTargetHigh = FITField<Int>(6, .uint32)
  /// 0 active, 1 rest, 2 warm-up, 3 cool-down, 4 recovery, 5 interval.
  public static let intensity = FITField<Int>(7, .enumeration)
  /// Text to show during the step.
  public static let notes = FITField<String>(8, .string)
}
