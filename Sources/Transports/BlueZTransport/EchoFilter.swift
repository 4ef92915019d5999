/// Picks one characteristic's notifications out of BlueZ's `Value` signals, which also echo.
///
/// A read is signalled just like a notification. And while a second program is subscribed, each
/// notification is signalled twice, which would double a strap's beats. BlueZ does not say so, but
/// it shows: every value has a duplicate right behind it.
struct EchoFilter {
  /// Duplicates are usually 2 ms apart, but a busy machine can hold the second back for far longer.
  private static let duplicateGap = Duration.milliseconds(400)
  /// Until this many different values have had a duplicate, the device may well have sent them.
  private static let pairsNeeded = 2

  /// Values that came during a read, one of which may be its echo.
  private var held: [[UInt8]]?
  private var last: (value: [UInt8], time: Duration, copies: Int)?
  /// The values that have come in pairs since the last that came alone.
  private var pairs: Set<[UInt8]> = []

  /// Returns the notifications to pass on.
  mutating func receive(_ value: [UInt8], at time: Duration) -> [[UInt8]] {
    if isDuplicate(value, at: time) { return [] }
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

  private mutating func isDuplicate(_ value: [UInt8], at time: Duration) -> Bool {
    guard let run = last, run.value == value, time - run.time < Self.duplicateGap else {
      if let last { count(last.value, copies: last.copies) }
      last = (value, time, 1)
      return false
    }
    last = (value, time, run.copies + 1)
    return pairs.count == Self.pairsNeeded && run.copies % 2 == 1
  }

  /// A device often repeats itself, as a control point does its answer, so only new values count.
  private mutating func count(_ value: [UInt8], copies: Int) {
    if copies % 2 == 1 {
      pairs = []
    } else if copies == 2, pairs.count < Self.pairsNeeded {
      pairs.insert(value)
    }
  }
}
