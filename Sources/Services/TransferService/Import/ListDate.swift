import Training
import WatthouseFileDecoding

/// The dates in Strava's list. They are in UTC, and spelt as the account's language spells them:
/// `Jan 31, 2024, 6:05:00 PM`, `31.01.2024, 18:05:00` or `31 janv. 2024 à 18:05:00`.
enum ListDate {
  /// How each month's name can begin.
  private static let months = [
    "jan ene gen янв", "feb fév fev фев", "mar mär mrt maa мар", "apr avr abr апр",
    "may mai mei mag maj мая май", "jun juin giu июн", "jul juil lug июл",
    "aug aoû ago agu agt авг", "sep set сен", "oct okt ott out окт", "nov ноя",
    "dec déc dez dic des дек",
  ].map { $0.split(separator: " ") }
  private static let morning = ["am", "上午", "凌晨", "清晨", "早上", "午前", "오전"]
  private static let afternoon = ["pm", "下午", "中午", "傍晚", "晚上", "午後", "오후"]

  /// It is `nil` for a date that can be read in two ways, such as `01/02/2024`.
  static func unixTime(_ spelt: String) -> Int? {
    guard spelt.utf8.count <= 100 else { return nil }
    if let time = ISO8601.unixTime(spelt) { return Int(time) }
    let text = spelt.lowercased()
    var numbers = text.split { !("0"..."9").contains($0) }.map { Int($0.prefix(5)) ?? 0 }
    let words = text.split { !$0.isLetter }
    let month = months.firstIndex { stems in
      words.contains { word in stems.contains(where: word.hasPrefix) }
    }
    if let month, !numbers.isEmpty { numbers.insert(month + 1, at: 1) }
    guard (5...6).contains(numbers.count) else { return nil }
    if numbers[0] < 1000 {
      let isDayFirst = month != nil || text.prefix(3).contains(".") || numbers[0] > 12
      guard isDayFirst || numbers[1] > 12 || numbers[0] == numbers[1] else { return nil }
      if !isDayFirst { numbers.swapAt(0, 1) }
      numbers.swapAt(0, 2)
    }
    let letters = words.joined()
    var hour = numbers[3]
    if hour <= 12, afternoon.contains(where: { letters.contains($0) }) {
      hour = hour % 12 + 12
    } else if hour == 12, morning.contains(where: { letters.contains($0) }) {
      hour = 0
    }
    let (minute, second) = (numbers[4], numbers.dropFirst(5).first ?? 0)
    func pair(_ number: Int) -> String { number < 10 ? "0\(number)" : "\(number)" }
    guard let day = CalendarDay("\(numbers[0])-\(pair(numbers[1]))-\(pair(numbers[2]))"),
      hour < 24, minute < 60, second < 60
    else { return nil }
    return day.number * 86_400 + hour * 3600 + minute * 60 + second
  }
}
