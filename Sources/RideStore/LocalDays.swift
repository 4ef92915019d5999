import SystemCalls

extension CalendarDay {
  package static var today: CalendarDay { CalendarDay(local: unixNow()) }

  /// The day of a Unix time in this machine's time zone.
  package init(local unixTime: Int) {
    self.init(unixTime: unixTime, utcOffset: LocalTime.offset(at: unixTime))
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
