import BLECore

extension PM5 {
  /// A workout that the monitor runs on its own screen.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Workout: Hashable, Sendable {
    /// No set length.
    case justRow
    /// One piece. The split is of the same kind as the piece.
    case single(Length, split: Length)
    /// Up to 50 intervals, each with its rest.
    case intervals([Interval])

    /// The most intervals that a monitor holds.
    public static let mostIntervals = 50
    package static let longestRestSeconds: UInt16 = 595

    /// Whether every value is in the monitor's range. One that is not voids the whole workout.
    package var fitsMonitor: Bool {
      switch self {
      case .justRow: true
      case .single(let length, let split): length.fitsMonitor && split.fitsMonitor
      case .intervals(let intervals):
        (1...Self.mostIntervals).contains(intervals.count)
          && intervals.allSatisfy {
            $0.work.fitsMonitor && $0.restSeconds <= Self.longestRestSeconds
          }
      }
    }

    /// Whether a monitor with this status has the workout on its screen.
    package func isShown(by status: GeneralStatus) -> Bool {
      // Each of the simple types has a code with splits, and the one below it without.
      let simpleType = WorkoutType(rawValue: status.workoutType.rawValue | 1)
      switch self {
      case .justRow: return simpleType == .justRow
      case .single(let length, _):
        return [simpleType, status.workoutType].contains(length.pieceType)
          && length.isShown(by: status)
      case .intervals(let intervals):
        return status.workoutType == .variableIntervals
          && intervals.first?.work.isShown(by: status) == true
      }
    }

    /// The frames that set it up and show it, in order. Each is within the monitor's 96 bytes.
    package var frames: [CSAFEFrame] {
      let accept = Setting(0x14, [1])
      let show = Setting(0x13, [1, 1])
      switch self {
      case .justRow:
        return [CSAFEFrame([Setting(.justRow), show])]
      case .single(let length, let split):
        let lengths = [Setting(0x03, length.data), Setting(0x05, split.data)]
        return [CSAFEFrame([Setting(length.pieceType)] + lengths + [accept, show])]
      case .intervals(let intervals):
        let frames = intervals.prefix(Self.mostIntervals).enumerated().map { index, interval in
          let type = index == 0 ? [Setting(.variableIntervals)] : []
          return CSAFEFrame([Setting(0x18, [UInt8(index)])] + type + interval.settings + [accept])
        }
        return frames + [CSAFEFrame([show])]
      }
    }

    /// The frame that ends whatever workout the monitor is running.
    package static var termination: CSAFEFrame { CSAFEFrame([Setting(0x13, [1, 2])]) }
  }

  /// The length of a piece of work.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Length: Hashable, Sendable {
    /// A time.
    case time(seconds: UInt16)
    /// A distance.
    case distance(metres: UInt32)
    /// An amount of energy, as the monitor counts it.
    case energy(kilocalories: UInt16)

    fileprivate var intervalType: IntervalType { codes.interval }
    fileprivate var pieceType: WorkoutType { codes.piece }
    fileprivate var data: [UInt8] { [encoded.kind.rawValue] + bigEndian(encoded.amount) }

    /// Whether it is at least 20 s, 100 m or 5 kcal.
    package var fitsMonitor: Bool { encoded.amount >= codes.least }

    private var codes: (interval: IntervalType, piece: WorkoutType, least: UInt32) {
      switch self {
      case .time: (.time, .fixedTime, 2000)
      case .distance: (.distance, .fixedDistance, 100)
      case .energy: (.calories, .fixedCalories, 5)
      }
    }

    fileprivate func isShown(by status: GeneralStatus) -> Bool {
      encoded == (status.lengthKind, status.workoutLength)
    }

    private var encoded: (kind: LengthKind, amount: UInt32) {
      switch self {
      case .time(let seconds): (.time, UInt32(seconds) * 100)
      case .distance(let metres): (.distance, metres)
      case .energy(let kilocalories): (.calories, UInt32(kilocalories))
      }
    }
  }

  /// A piece of work and the rest after it.
  public struct Interval: Hashable, Sendable {
    /// The length of the work.
    public var work: Length
    /// The length of the rest.
    public var restSeconds: UInt16
    /// The power for the monitor to show as the aim.
    public var targetWatts: UInt16?
    /// The time for 500 m for the monitor to show as the aim, in place of a power.
    public var targetPaceCentiseconds: UInt32?

    /// Takes the fields.
    public init(
      work: Length, restSeconds: UInt16 = 0, targetWatts: UInt16? = nil,
      targetPaceCentiseconds: UInt32? = nil
    ) {
      self.work = work
      self.restSeconds = restSeconds
      self.targetWatts = targetWatts
      self.targetPaceCentiseconds = targetPaceCentiseconds
    }

    fileprivate var settings: [Setting] {
      var settings = [
        Setting(0x17, [work.intervalType.rawValue]), Setting(0x03, work.data),
        Setting(0x04, bigEndian(restSeconds)),
      ]
      if let targetPaceCentiseconds {
        settings.append(Setting(0x06, bigEndian(targetPaceCentiseconds)))
      } else if let targetWatts {
        settings.append(Setting(0x15, bigEndian(targetWatts)))
      }
      return settings
    }
  }
}

/// One of Concept2's own commands, which travel inside CSAFE command `76`.
private struct Setting {
  let bytes: [UInt8]

  init(_ code: UInt8, _ data: [UInt8]) { bytes = [code, UInt8(data.count)] + data }
  init(_ type: PM5.WorkoutType) { self.init(0x01, [type.rawValue]) }
}

extension CSAFEFrame {
  fileprivate init(_ settings: [Setting]) {
    self.init(contents: Setting(0x76, settings.flatMap(\.bytes)).bytes)
  }
}

private func bigEndian(_ number: some FixedWidthInteger) -> [UInt8] {
  withUnsafeBytes(of: number.bigEndian) { Array($0) }
}
