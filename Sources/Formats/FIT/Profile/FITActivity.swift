/// The fields of a ``FITMessage/Kind/activity`` message.
public enum FITActivity {
  /// Seconds, without pauses.
  public static let timerTime = FITField<Double>(0, .uint32, scale: 1000)
  /// The number of session messages.
  public static let sessionCount = FITField<Int>(1, .uint16)
  /// 0 for one sport, 1 for several.
  public static let type = FITField<Int>(2, .enumeration)
  /// 26, for an activity.
  public static let event = FITField<Int>(3, .enumeration)
  /// 1, for its end.
  public static let eventType = FITField<Int>(4, .enumeration)
  /// The timestamp plus the local offset from UTC.
  public static let localTimestamp = FITField<Int>.time(5)
}

/// The fields of a ``FITMessage/Kind/event`` message.
public enum FITEvent {
  /// What it is about: 0 is the timer, 8 a session, 9 a lap. Laps and sessions have it too.
  public static let event = FITField<Int>(0, .enumeration)
  /// What happened: 0 start, 1 stop, 4 stop all, 9 stop and disable all.
  public static let eventType = FITField<Int>(1, .enumeration)
}

/// The fields of a ``FITMessage/Kind/sport`` message.
public enum FITSport {
  /// 1 for running, 2 for cycling, 15 for rowing, and others.
  public static let sport = FITField<Int>(0, .enumeration)
  /// 6 for indoor cycling, 14 for indoor rowing, 58 for a virtual activity, and others.
  public static let subSport = FITField<Int>(1, .enumeration)
}

/// The fields of a ``FITMessage/Kind/course`` message.
public enum FITCourse {
  /// As ``FITSport/sport``.
  public static let sport = FITField<Int>(4, .enumeration)
  /// The course's name.
  public static let name = FITField<String>(5, .string)
}
