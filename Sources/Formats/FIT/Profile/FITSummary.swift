/// The totals that laps and sessions both have, under different field numbers.
///
///     let watts = message[FITSummary.session.averagePower]
public struct FITSummary: Sendable {
  /// The fields of a ``FITMessage/Kind/lap`` message.
  public static let lap = FITSummary(isLap: true)
  /// The fields of a ``FITMessage/Kind/session`` message.
  public static let session = FITSummary(isLap: false)

  private let isLap: Bool

  /// When it began, in Unix time.
  public var startTime: FITField<Int> { .time(2) }
  /// As ``FITSport/sport``.
  public var sport: FITField<Int> { .init(isLap ? 25 : 5, .enumeration) }
  /// As ``FITSport/subSport``.
  public var subSport: FITField<Int> { .init(isLap ? 39 : 6, .enumeration) }
  /// Seconds, with pauses.
  public var elapsedTime: FITField<Double> { .init(7, .uint32, scale: 1000) }
  /// Seconds, without pauses.
  public var timerTime: FITField<Double> { .init(8, .uint32, scale: 1000) }
  /// Metres.
  public var distance: FITField<Double> { .init(9, .uint32, scale: 100) }
  /// Turns of the crank, or strokes.
  public var cycles: FITField<Double> { .init(10, .uint32) }
  /// The metres of a stroke, on average.
  package var strokeDistance: FITField<Double> { .init(isLap ? 37 : 42, .uint16, scale: 100) }
  /// Food energy in kilocalories.
  public var calories: FITField<Double> { .init(11, .uint16) }
  /// Metres a second.
  public var averageSpeed: FITField<Double> { .init(isLap ? 13 : 14, .uint16, scale: 1000) }
  /// Metres a second.
  public var maximumSpeed: FITField<Double> { .init(isLap ? 14 : 15, .uint16, scale: 1000) }
  /// Beats a minute.
  public var averageHeartRate: FITField<Double> { .init(isLap ? 15 : 16, .uint8) }
  /// Beats a minute.
  public var maximumHeartRate: FITField<Double> { .init(isLap ? 16 : 17, .uint8) }
  /// Turns or strokes a minute.
  public var averageCadence: FITField<Double> { .init(isLap ? 17 : 18, .uint8) }
  /// Turns or strokes a minute.
  public var maximumCadence: FITField<Double> { .init(isLap ? 18 : 19, .uint8) }
  /// Watts.
  public var averagePower: FITField<Double> { .init(isLap ? 19 : 20, .uint16) }
  /// Watts.
  public var maximumPower: FITField<Double> { .init(isLap ? 20 : 21, .uint16) }
  /// Metres climbed.
  public var ascent: FITField<Double> { .init(isLap ? 21 : 22, .uint16) }
  /// Metres descended.
  public var descent: FITField<Double> { .init(isLap ? 22 : 23, .uint16) }
  /// What ended it. For a lap, 0 is by hand and 7 the session's end.
  public var trigger: FITField<Int> { .init(isLap ? 24 : 28, .enumeration) }
  /// Watts, weighted towards the hard parts.
  public var weightedPower: FITField<Double> { .init(isLap ? 33 : 34, .uint16) }
  /// Joules.
  public var work: FITField<Double> { .init(isLap ? 41 : 48, .uint32) }
}

package enum FITLap {
  /// 0 is work, and 1 a rest.
  package static let intensity = FITField<Int>(23, .enumeration)
}

/// The fields of a ``FITMessage/Kind/session`` message that laps lack.
public enum FITSession {
  /// The message index of its first lap.
  public static let firstLapIndex = FITField<Int>(25, .uint16)
  /// The number of its laps.
  public static let lapCount = FITField<Int>(26, .uint16)
  /// The training load, of which an hour at FTP gives 100.
  public static let load = FITField<Double>(35, .uint16, scale: 10)
  /// The weighted power as a fraction of FTP.
  public static let intensity = FITField<Double>(36, .uint16, scale: 1000)
  /// The athlete's FTP, in watts.
  public static let thresholdPower = FITField<Double>(45, .uint16)
}
