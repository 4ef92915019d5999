#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Times as GPX, TCX and web services write them.
package enum ISO8601 {
  private static let style = Date.ISO8601FormatStyle()

  /// The Unix time of `2024-01-01T12:00:00.5+01:00`. A time with no zone is UTC. The seconds may be
  /// left out, a space may stand for the `T`, and slashes for the dashes.
  package static func unixTime(_ text: String) -> Double? {
    var rest = Array(text.trimmed.utf8)[...]
    func take(digitsAnd marks: String) -> String {
      let part = rest.prefix { $0 &- UInt8(ascii: "0") < 10 || marks.utf8.contains($0) }
      rest = rest.dropFirst(part.count)
      return String(
        decoding: part.map { $0 == UInt8(ascii: "/") ? .init(ascii: "-") : $0 }, as: UTF8.self)
    }
    let day = take(digitsAnd: "-/")
    guard let divider = rest.popFirst(), "Tt ".utf8.contains(divider) else { return nil }
    let (clock, fraction) = (take(digitsAnd: ":"), take(digitsAnd: ".,"))
    var zone = String(decoding: rest, as: UTF8.self).trimmed
    // Swift 6.0 does not take an offset of hours alone, like `+01`.
    if zone.utf8.count == 3, Int(zone) != nil { zone += ":00" }
    // Foundation takes one spelling, and reads only as far as that goes.
    let seconds = clock.utf8.count { $0 == UInt8(ascii: ":") } == 1 ? ":00" : ""
    let standard = day + "T" + clock + seconds + (zone.isEmpty ? "Z" : zone)
    let whole = standard.startIndex..<standard.endIndex
    guard let (end, date) = try? style.consuming(standard, startingAt: whole.lowerBound, in: whole),
      end == whole.upperBound, exists(day: day, clock: clock)
    else { return nil }
    return date.timeIntervalSince1970 + (fraction.isEmpty ? 0 : Double(lenient: fraction) ?? 0)
  }

  /// Like `2024-01-01T12:00:00Z`.
  package static func text(unixTime: Int) -> String {
    style.format(Date(timeIntervalSince1970: Double(unixTime)))
  }

  /// Foundation would take 30 February for a day in March, and `01-02-24` for one in the year 1.
  private static func exists(day: String, clock: String) -> Bool {
    func numbers(in text: String) -> [Int] {
      text.utf8.split { $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: ":") }
        .map { Int(Substring($0)) ?? .max }
    }
    let date = numbers(in: day)
    guard date.count == 3, (1000...9999).contains(date[0]), (1...12).contains(date[1]),
      zip(numbers(in: clock), [24, 59, 60]).allSatisfy(<=)
    else { return false }
    return (1...28).contains(date[2])
      || DateComponents(timeZone: .gmt, year: date[0], month: date[1], day: date[2])
        .isValidDate(in: Calendar(identifier: .gregorian))
  }
}
