/// Picks one characteristic's notifications out of BlueZ's `Value` signals, which also echo.
///
/// A read is signalled just like a notification. And while a second program is subscribed, each
/// notification is signalled twice, which would double a strap's beats. BlueZ does not say so, but
/// it shows: every value has a twin right behind it.
struct EchoFilter {
  private static let twinGap = Duration.milliseconds(20)
  /// Until this many values in a row have had a twin, the device may well have sent them.
  private static let proof = 2

  /// Values that came during a read, one of which may be its echo.
  private var held: [[UInt8]]?
  private var last: (value: [UInt8], time: Duration, copies: Int)?
  private var twinsInARow = 0

  /// Returns the notifications to pass on.
  mutating func receive(_ value: [UInt8], at time: Duration) -> [[UInt8]] {
    if isTwin(value, at: time) { return [] }
    guard held != nil else { return [value] }
    held?.append(value)
    return []
  }

  mutating func beginRead() { held = [] }

  /// Takes what was read, if the read worked, and returns the notifications that came meanwhile.
  mutating func endRead(_ result: [UInt8]?) -> [[UInt8]] {
    var values = held ?? []
    held = nil
    if let echo = values.firstIndex(where: { $0 == result }) { values.remove(at: echo) }
    return values
  }

  private mutating func isTwin(_ value: [UInt8], at time: Duration) -> Bool {
    guard let previous = last, previous.value == value, time - previous.time < Self.twinGap else {
      if let last { twinsInARow = last.copies == 2 ? min(twinsInARow + 1, Self.proof) : 0 }
      last = (value, time, 1)
      return false
    }
    last = (value, time, previous.copies + 1)
    return twinsInARow == Self.proof && previous.copies % 2 == 1
  }
}
