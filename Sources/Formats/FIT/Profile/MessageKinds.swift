extension FITMessage.Kind {
  /// What the file is and who wrote it. See ``FITFileID``.
  public static var fileID: Self { Self(rawValue: 0) }
  /// The sport that a device was set to. See ``FITSport``.
  public static var sport: Self { Self(rawValue: 12) }
  /// The totals of one sport in an activity. See ``FITSummary/session``.
  public static var session: Self { Self(rawValue: 18) }
  /// The totals of a lap. See ``FITSummary/lap``.
  public static var lap: Self { Self(rawValue: 19) }
  /// One moment of an activity, or one point of a course. See ``FITRecord``.
  public static var record: Self { Self(rawValue: 20) }
  /// The timer starting or stopping, among others. See ``FITEvent``.
  public static var event: Self { Self(rawValue: 21) }
  /// A device that took part. See ``FITDeviceInfo``.
  public static var deviceInfo: Self { Self(rawValue: 23) }
  /// A workout's name and sport. See ``FITWorkout``.
  public static var workout: Self { Self(rawValue: 26) }
  /// A step of a workout. See ``FITWorkoutStep``.
  public static var workoutStep: Self { Self(rawValue: 27) }
  /// A course's name and sport. See ``FITCourse``.
  public static var course: Self { Self(rawValue: 31) }
  /// The last message of an activity. See ``FITActivity``.
  public static var activity: Self { Self(rawValue: 34) }
  /// The times between heartbeats. See ``FITHRV``.
  public static var hrv: Self { Self(rawValue: 78) }
}
