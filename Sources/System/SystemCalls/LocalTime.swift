import FoundationEssentials
import Glibc

/// The wall clock and the user's time zone, which FoundationEssentials does not know.
package enum LocalTime {
  /// Seconds since 1970.
  package static var unixNow: Double { Date().timeIntervalSince1970 }

  /// The seconds that local time is ahead of UTC at this Unix time.
  package static func offset(at unixTime: Int) -> Int {
    var time = time_t(clamping: unixTime)
    var parts = tm()
    return localtime_r(&time, &parts) == nil ? 0 : parts.tm_gmtoff
  }

  /// A Unix time for people, as `strftime` formats it in the local zone.
  package static func text(_ unixTime: Int, format: String = "%Y-%m-%d %H:%M") -> String {
    var time = time_t(clamping: unixTime)
    var parts = tm()
    guard localtime_r(&time, &parts) != nil else { return String(unixTime) }
    var buffer = [CChar](repeating: 0, count: 128)
    let count = strftime(&buffer, buffer.count, format, &parts)
    return String(decoding: buffer[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
