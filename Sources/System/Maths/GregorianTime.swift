#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// The C library's calendar, in UTC. Foundation's takes half a millisecond to set up.
package enum GregorianTime {
  /// Like `2024-01-01T12:00:00Z`, for a year from 1 to 9999.
  package static func text(unixTime: Int) -> String {
    var (time, parts) = (time_t(unixTime), tm())
    gmtime_r(&time, &parts)
    func padded(_ number: Int32) -> Substring { String(100 + number).dropFirst() }
    let (century, year) = (parts.tm_year + 1900).quotientAndRemainder(dividingBy: 100)
    let day =
      "\(padded(century))\(padded(year))-\(padded(parts.tm_mon + 1))-\(padded(parts.tm_mday))"
    return "\(day)T\(padded(parts.tm_hour)):\(padded(parts.tm_min)):\(padded(parts.tm_sec))Z"
  }

  /// The Unix time at which a day begins. A day past the end of its month counts on into the next.
  package static func midnight(year: Int16, month: Int16, day: Int16) -> Int {
    var parts = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (
      Int32(year) - 1900, Int32(month) - 1, Int32(day)
    )
    return timegm(&parts)
  }
}
