import Training
import WatthouseSQLite
import WatthouseSystemCalls

extension CalendarDay {
  package static var today: CalendarDay { CalendarDay(local: unixNow()) }

  /// The day of a Unix time in this machine's time zone.
  package init(local unixTime: Int) {
    self.init(unixTime: unixTime, utcOffset: LocalTime.offset(at: unixTime))
  }

  /// The Unix time at which this day begins in this machine's time zone.
  package var localStart: Int {
    // Clocks may change close to midnight, so the offsets of both sides are tried.
    let midnight = number * 86400
    let candidates = [-86400, 86400].map { midnight - LocalTime.offset(at: midnight + $0) }
    return candidates.filter { CalendarDay(local: $0) >= self }.min() ?? midnight
  }

  /// The Unix time at which this machine's clocks show this many seconds into the day.
  package func localTime(at seconds: Int) -> Int {
    let shown = number * 86400 + seconds
    return shown - LocalTime.offset(at: shown - LocalTime.offset(at: shown))
  }

  /// The seconds into the day that this machine's clocks show at a Unix time.
  package static func localClock(at unixTime: Int) -> Int {
    unixTime + LocalTime.offset(at: unixTime) - CalendarDay(local: unixTime).number * 86400
  }
}

func unixNow() -> Int { Int(LocalTime.unixNow) }

extension CalendarDay: SQLConvertible {
  package var sqlValue: SQLValue { number.sqlValue }
  package init?(sqlValue: SQLValue) {
    guard let number = Int(sqlValue: sqlValue), number.magnitude < 4_000_000 else { return nil }
    self.init(number: number)
  }
}
