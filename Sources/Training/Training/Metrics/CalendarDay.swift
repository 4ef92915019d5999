import WatthouseBasics

/// A date of the Gregorian calendar, in no particular time zone. As text it is `2024-01-31`.
package struct CalendarDay: Hashable, Strideable, Sendable {
  /// Days since 1970-01-01.
  package let number: Int

  package init(number: Int) { self.number = number }

  /// The day of a Unix time, where clocks are `utcOffset` seconds ahead of UTC.
  package init(unixTime: Int, utcOffset: Int = 0) {
    let (days, seconds) = (unixTime &+ utcOffset).quotientAndRemainder(dividingBy: 86400)
    number = seconds < 0 ? days - 1 : days
  }

  package var monday: CalendarDay { advanced(by: -(((number + 3) % 7 + 7) % 7)) }

  package func advanced(by days: Int) -> CalendarDay { CalendarDay(number: number + days) }
  package func distance(to other: CalendarDay) -> Int { other.number - number }

  /// A Unix time as `2024-01-01T12:00:00Z`.
  package static func timestamp(unixTime: Int) -> String {
    let seconds = (unixTime % 86400 + 86400) % 86400
    let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60].map { padded($0, to: 2) }
    return "\(CalendarDay(unixTime: unixTime))T\(clock.joined(separator: ":"))Z"
  }

  private static func padded(_ number: Int, to width: Int) -> String {
    String(repeating: "0", count: max(0, width - String(number).utf8.count)) + String(number)
  }
}

// Both directions count years from March, which puts the leap day last. 1970-01-01 is day 719,468
// of that count.
extension CalendarDay: LosslessStringConvertible, JSONConvertible {
  package init?(_ text: String) {
    let parts = text.split(separator: "-").compactMap { UInt16($0).map(Int.init) }
    guard parts.count == 3, text.utf8.count == 10, parts[0] > 0 else { return nil }
    let year = parts[1] <= 2 ? parts[0] - 1 : parts[0]
    let dayOfYear = (153 * ((parts[1] + 9) % 12) + 2) / 5 + parts[2] - 1
    number = Self.days(beforeYear: year) + dayOfYear - 719_468
    guard description == text else { return nil }
  }

  package var description: String {
    let days = number.clamped(to: -719_162...2_932_896) + 719_468
    var year = days / 366
    while Self.days(beforeYear: year + 1) <= days { year += 1 }
    let dayOfYear = days - Self.days(beforeYear: year)
    let month = (5 * dayOfYear + 2) / 153
    return [
      Self.padded(month >= 10 ? year + 1 : year, to: 4), Self.padded((month + 2) % 12 + 1, to: 2),
      Self.padded(dayOfYear - (153 * month + 2) / 5 + 1, to: 2),
    ].joined(separator: "-")
  }

  package var json: JSON { .string(description) }

  private static func days(beforeYear year: Int) -> Int {
    let leapDays = year / 4 - year / 100 + year / 400
    return year * 365 + leapDays
  }
}
