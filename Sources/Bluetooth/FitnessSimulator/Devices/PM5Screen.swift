import FitnessProfiles

/// What a PM5 makes of the commands that program it. Like the real one, it acknowledges them all,
/// and drops a workout that comes at the wrong moment or has a value out of range.
struct PM5Screen: Sendable {
  /// A workout as the general status shows it.
  struct Workout: Sendable {
    var type = PM5.WorkoutType.justRow
    var lengthKind = PM5.LengthKind.time
    /// The first interval's, or 0.
    var length: UInt32 = 0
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
    switch code {
    case 0x01: draft.type = PM5.WorkoutType(rawValue: first)
    case 0x03:
      let (kind, length) = (PM5.LengthKind(rawValue: first), number(data.dropFirst()))
      if length < (kind == .time ? 2000 : 100) { isVoid = true }
      if draft.length == 0 { (draft.lengthKind, draft.length) = (kind, length) }
    case 0x04 where number(data) > 595: isVoid = true
    default: break
    }
  }
}
