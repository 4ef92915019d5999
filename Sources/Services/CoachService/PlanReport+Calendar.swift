import Training
import WatthouseCoach

extension PlanReport {
  /// The workouts from today on and the event, as all-day entries of an iCalendar file (RFC 5545).
  /// - Parameter stamp: The Unix time at which it is made.
  package func calendar(stamp: Int) -> String {
    func compact(_ text: String) -> String { text.filter { $0 != "-" && $0 != ":" } }
    var lines = [
      "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Watthouse//Coach//EN", "NAME:Watthouse plan",
      "X-WR-CALNAME:Watthouse plan", "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
    ]
    for day in days where day.day >= today {
      guard let name = day.name else { continue }
      let facts = day.assignment.map {
        "\(Words.length(seconds: $0.seconds)), load \(Words.whole($0.load))."
      }
      let description = [facts, day.advice?.reason, day.advice?.warning].compactMap { $0 }
      lines += [
        "BEGIN:VEVENT", "UID:plan-\(athleteId)-\(day.day)@watthouse",
        "DTSTAMP:" + compact(CalendarDay.timestamp(unixTime: stamp)),
        "DTSTART;VALUE=DATE:" + compact(day.day.description),
        "DTEND;VALUE=DATE:" + compact(day.day.advanced(by: 1).description),
        "SUMMARY:" + Self.escaped(name),
        "DESCRIPTION:" + Self.escaped(description.joined(separator: "\n")),
        "TRANSP:TRANSPARENT", "END:VEVENT",
      ]
    }
    return (lines + ["END:VCALENDAR"]).map(Self.folded).joined()
  }

  private static func escaped(_ text: String) -> String {
    text.unicodeScalars.map { scalar in
      switch scalar {
      case "\\", ";", ",": "\\" + String(scalar)
      case "\n": "\\n"
      default: scalar.value < 0x20 || scalar.value == 0x7F ? " " : String(scalar)
      }
    }.joined()
  }

  /// A line has at most 75 bytes, and goes on after a line end and a space.
  private static func folded(_ line: String) -> String {
    var (text, length) = ("", 0)
    for scalar in line.unicodeScalars {
      if length + UTF8.width(scalar) > 75 { (text, length) = (text + "\r\n ", 1) }
      text.unicodeScalars.append(scalar)
      length += UTF8.width(scalar)
    }
    return text + "\r\n"
  }
}
