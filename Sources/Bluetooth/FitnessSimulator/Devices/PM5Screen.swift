import FitnessProfiles

/// What a PM5 makes of the commands that program it. Like the real one, it acknowledges them all,
/// and drops a workout that comes at the wrong moment or has a value out of range.
struct PM5Screen: Sendable {
  /// A length in the unit of its kind. An amount of 0 is no length.
  struct Length: Sendable {
    var kind = PM5.LengthKind.time
    var amount: UInt32 = 0
  }

  struct Interval: Sendable {
    var length = Length()
    var restSeconds = 0.0
  }

  struct Workout: Sendable {
    var type = PM5.WorkoutType.justRow
    /// One, unless the type has intervals.
    var intervals = [Interval()]
    var split: Length?
  }

  enum Command: Sendable {
    case terminate
    case show(Workout)
  }

  /// How long after its acknowledgement a command is carried out.
  static let delay = Duration.seconds(1.9)

  private var draft = Workout()
  private var isVoid = false

  /// Takes a frame, and returns the screen command that it ends with, if it has one.
  mutating func take(_ frame: CSAFEFrame, isWaiting: Bool) -> Command? {
    guard frame.contents.first == 0x76 else { return nil }
    var rest = frame.contents.dropFirst(2)
    while let code = rest.popFirst(), let count = rest.popFirst() {
      let data = Array(rest.prefix(Int(count)))
      rest = rest.dropFirst(Int(count))
      guard code == 0x13 else {
        set(code, to: data)
        isVoid = isVoid || !isWaiting
        continue
      }
      defer { self = Self() }
      return data == [1, 2] ? .terminate : isVoid ? nil : .show(draft)
    }
    return nil
  }

  private mutating func set(_ code: UInt8, to data: [UInt8]) {
    func number(_ bytes: some Sequence<UInt8>) -> UInt32 {
      bytes.reduce(0) { $0 << 8 | UInt32($1) }
    }
    guard let first = data.first else { return }
    let length = Length(kind: PM5.LengthKind(rawValue: first), amount: number(data.dropFirst()))
    let last = draft.intervals.count - 1
    switch code {
    case 0x01: draft.type = PM5.WorkoutType(rawValue: first)
    case 0x18 where first > 0: draft.intervals.append(Interval())
    case 0x03: draft.intervals[last].length = length
    case 0x04: draft.intervals[last].restSeconds = Double(number(data))
    case 0x05: draft.split = length
    default: break
    }
    let least: UInt32 = length.kind == .time ? 2000 : length.kind == .calories ? 5 : 100
    let isShort = (code == 0x03 || code == 0x05) && length.amount < least
    if isShort || (code == 0x04 && number(data) > 595) || draft.intervals.count > 50 {
      isVoid = true
    }
  }
}
