import Training
import WatthouseBasics

/// Figures and dates as the coach's sentences have them.
package enum Words {
  private static let weekdays = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]
  private static let months = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
  ]

  package static func weekday(_ day: CalendarDay) -> String { weekdays[day.weekday] }

  /// "Tue 4 Mar".
  static func date(_ day: CalendarDay) -> String {
    let parts = day.description.split(separator: "-").compactMap { Int($0) }
    return "\(weekday(day).prefix(3)) \(parts[2]) \(months[parts[1] - 1])"
  }

  /// "Tue 4 Mar to Fri 7 Mar and Sun 9 Mar", of days in order.
  static func dates(_ days: [CalendarDay]) -> String {
    let firsts = days.filter { !days.contains($0.advanced(by: -1)) }
    let lasts = days.filter { !days.contains($0.advanced(by: 1)) }
    return zip(firsts, lasts).map { $0 == $1 ? date($0) : "\(date($0)) to \(date($1))" }
      .joined(separator: " and ")
  }

  /// "45 min", "2 h" or "1 h 30".
  package static func length(seconds: Int) -> String {
    let minutes = (seconds + 30) / 60
    guard minutes >= 100 else { return "\(minutes) min" }
    let rest = minutes % 60
    return "\(minutes / 60) h" + (rest == 0 ? "" : rest < 10 ? " 0\(rest)" : " \(rest)")
  }

  package static func whole(_ value: Double) -> String { String(Int(saturating: value)) }

  /// A fitness, or the load of what was done. The history sends these in tenths and its pages round
  /// those, so the coach does the same.
  package static func asInHistory(_ value: Double) -> Int {
    Int(saturating: value.rounded(places: 1))
  }

  /// With its sign, as form is told. It too is rounded from tenths.
  package static func signed(_ value: Double) -> String {
    let whole = Int(saturating: value.rounded(places: 1))
    return whole > 0 ? "+\(whole)" : whole < 0 ? "−\(-whole)" : "0"
  }

  package static func level(_ value: Double) -> String {
    let tenths = Int(saturating: value * 10)
    return "\(tenths / 10).\(tenths % 10)"
  }

  static func count(_ number: Int, _ thing: String) -> String {
    "\(number) \(thing)\(number == 1 ? "" : "s")"
  }

  static func ago(_ days: Int) -> String {
    days == 0 ? "today" : days == 1 ? "yesterday" : "\(days) days ago"
  }
}

extension CalendarDay {
  /// From 0 for Monday.
  var weekday: Int { number - monday.number }
}
