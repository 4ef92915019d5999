import WatthouseBasics
import WatthouseMaths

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

  package var year: Int { Int(description.prefix(4)) ?? 0 }

  /// All the days of a year from 1970 to 9999.
  package static func days(inYear year: Int) -> ClosedRange<CalendarDay>? {
    guard let first = CalendarDay("\(year)-01-01"), let last = CalendarDay("\(year)-12-31") else {
      return nil
    }
    return first...last
  }

  package func advanced(by days: Int) -> CalendarDay { CalendarDay(number: number + days) }
  package func distance(to other: CalendarDay) -> Int { other.number - number }

  /// A Unix time as `2024-01-01T12:00:00Z`.
  package static func timestamp(unixTime: Int) -> String {
    GregorianTime.text(unixTime: unixTime.clamped(to: years1To9999))
  }

  private static let years1To9999 = -62_135_596_800...253_402_300_799
}

extension CalendarDay: LosslessStringConvertible, JSONValue {
  package init?(_ text: String) {
    let parts = text.utf8.split(separator: UInt8(ascii: "-")).compactMap { Int16(Substring($0)) }
    guard parts.count == 3 else { return nil }
    self.init(unixTime: GregorianTime.midnight(year: parts[0], month: parts[1], day: parts[2]))
    // This refuses 30 February, and every other spelling.
    guard description == text else { return nil }
  }

  package var description: String {
    String(Self.timestamp(unixTime: Int(saturating: Double(number) * 86400)).prefix(10))
  }

  package static var schema: JSONSchema { .string }
  package var json: JSON { .string(description) }
}
