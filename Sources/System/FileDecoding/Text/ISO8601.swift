import Glibc

/// Times as GPX, TCX and web services write them.
package enum ISO8601 {
  /// The Unix time of `2024-01-01T12:00:00.5+01:00`. A time with no zone is UTC. The seconds may be
  /// left out, and a space may stand for the `T`.
  package static func unixTime(_ text: String) -> Double? {
    var rest = Array(text.trimmed.utf8)[...]
    func skip(_ characters: String) -> Bool {
      guard let first = rest.first, characters.utf8.contains(first) else { return false }
      rest.removeFirst()
      return true
    }
    func number(_ range: ClosedRange<Int32>, digits limit: Int = 2) -> Int32? {
      let digits = rest.prefix(limit).prefix { $0 &- 0x30 < 10 }
      rest.removeFirst(digits.count)
      let value = digits.reduce(Int32(0)) { $0 * 10 + Int32($1 - 0x30) }
      return !digits.isEmpty && range.contains(value) ? value : nil
    }

    guard let year = number(1000...9999, digits: 4), skip("-/"), let month = number(1...12),
      skip("-/"), let day = number(1...31), skip("Tt "), let hour = number(0...24), skip(":"),
      let minute = number(0...59), let second = skip(":") ? number(0...60) : 0
    else { return nil }
    var date = tm()
    (date.tm_year, date.tm_mon, date.tm_mday) = (year - 1900, month - 1, day)
    var time = Double(timegm(&date)) + Double(hour * 3600 + minute * 60 + second)
    guard date.tm_mday == day else { return nil }
    if skip(".,") {
      var scale = 0.1
      while let digit = number(0...9, digits: 1) {
        time += Double(digit) * scale
        scale /= 10
      }
    }
    _ = skip(" ")
    let isWest = rest.first == UInt8(ascii: "-")
    if skip("+-") {
      guard let hours = number(0...18) else { return nil }
      _ = skip(":")
      guard let minutes = rest.isEmpty ? 0 : number(0...59) else { return nil }
      time += Double(hours * 3600 + minutes * 60) * (isWest ? 1 : -1)
    }
    return ["", "Z", "z", "UTC"].contains { $0.utf8.elementsEqual(rest) } ? time : nil
  }

  /// Like `2024-01-01T12:00:00Z`.
  package static func text(unixTime: Int) -> String {
    var (time, date) = (time_t(clamping: unixTime), tm())
    gmtime_r(&time, &date)
    func pair(_ value: Int32) -> String { value < 10 ? "0\(value)" : "\(value)" }
    let day = "\(Int(date.tm_year) + 1900)-\(pair(date.tm_mon + 1))-\(pair(date.tm_mday))"
    return "\(day)T\(pair(date.tm_hour)):\(pair(date.tm_min)):\(pair(date.tm_sec))Z"
  }
}
