import Training

/// Figures and dates as the coach's sentences have them.
package enum Words {
  private static let weekdays = [
    "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
  ]

  package static func weekday(_ day: CalendarDay) -> String { weekdays[day.weekday] }

  /// "45 min", "2 h" or "1 h 30".
  package static func length(seconds: Int) -> String {
    let minutes = (seconds + 30) / 60
    guard minutes >= 100 else { return "\(minutes) min" }
    let rest = minutes % 60
    return "\(minutes / 60) h" + (rest == 0 ? "" : rest < 10 ? " 0\(rest)" : " \(rest)")
  }

  package static func whole(_ value: Double) -> String { String(Int(saturating: value)) }

  /// With its sign, as form is told.
  package static func signed(_ value: Double) -> String {
    let whole = Int(saturating: value)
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
