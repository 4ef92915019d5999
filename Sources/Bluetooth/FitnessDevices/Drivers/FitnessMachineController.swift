import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseBasics

/// Drives the FTMS control point, one procedure at a time.
struct FitnessMachineController: Controller {
  /// Trainers answer in about 0.1 s.
  private static let answerLimit = Duration.seconds(5)

  let channel: ControlChannel
  private var watts = SupportedRange(minimum: 0, maximum: .max, step: 1)
  /// Where the machine names no range, this one fits either width of the request.
  private var levels = SupportedRange(minimum: 0, maximum: 255, step: 1)
  /// Whether a level is sent in one byte, once the machine has accepted one.
  private var hasNarrowLevels: Bool?
  private let silences = Locked(UnansweredRequests<UInt8>())

  init(channel: ControlChannel) { self.channel = channel }

  /// A machine also reports the targets that this program set, which is no loss of control.
  static func notice(in packet: Packet) -> ControlNotice? {
    if let answer = packet.value(of: .fitnessMachineResponses), answer.result == .notSupported {
      switch answer.requestCode {
      case 0x04: return .lacks(\.takesResistance)
      case 0x05: return .lacks(\.takesPower)
      case 0x11: return .lacks(\.takesGrade)
      default: return nil
      }
    }
    switch packet.value(of: .fitnessMachineStatus) {
    case .controlLost, .reset: return .controlLost
    case .started: return .targetForgotten
    default: return nil
    }
  }

  /// A bike that lists no features is offered every target, until it refuses one.
  mutating func open() async throws -> Abilities {
    try await channel.subscribe(to: .fitnessMachineResponses)
    try? await channel.subscribe(to: .fitnessMachineStatus)
    let isBike = channel.link.attributes.contains(.indoorBikeData)
    let targets =
      try await channel.readIfAble(.fitnessMachineFeatures)?.targets
      ?? (isBike ? [.power, .resistanceLevel, .simulation] : [])

    if targets.contains(.power), let range = try await usableRange(.powerRange) { watts = range }
    if targets.contains(.resistanceLevel), let range = try await usableRange(.resistanceLevelRange)
    {
      levels = range
    }
    let count = levels.stepCount + 1
    return Abilities(
      capabilities: TrainerCapabilities(
        takesPower: targets.contains(.power), takesResistance: targets.contains(.resistanceLevel),
        takesGrade: targets.contains(.simulation), resistanceLevels: count <= 100 ? count : nil),
      calibrations: targets.contains(.spinDown) ? [.spinDown] : [])
  }

  /// Some machines send no data, or take no slope, until they are started. Others refuse the start
  /// and work all the same.
  func takeControl(_ settings: DeviceSettings) async throws {
    let result = try await request(.requestControl).result
    guard result == .success || result == .notSupported else {
      throw DeviceError.refused("control", result)
    }
    _ = try? await request(.start)
  }

  mutating func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws {
    let result: ControlResult
    if case .resistance = target, hasNarrowLevels == nil {
      result = try await tryEachWidth(of: target)
    } else {
      let isNarrow = hasNarrowLevels == true
      result = try await request(command(for: target, in: settings.headwind, isNarrow: isNarrow))
        .result
    }
    guard result == .success else { throw DeviceError.refused(target.name, result) }
  }

  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  {
    _ = try await request(.requestControl)
    return try await channel.request(answeredOn: .fitnessMachineStatus, within: Self.spinDownLimit)
    {
      let answer = try await request(.startSpinDown)
      guard answer.result == .success else {
        throw DeviceError.refused("the spin-down", answer.result)
      }
      progress(
        .speedUp(to: answer.parameters.max().map { Speed(metresPerSecond: Double($0) / 360) }))
    } until: { status -> CalibrationStep? in
      if status == .spinDown(.stopPedalling) { progress(.stopPedalling) }
      if status == .spinDown(.failed) { throw DeviceError.calibrationFailed(.spinDown) }
      return status == .spinDown(.succeeded) ? .finished(offset: nil, spinDownTime: nil) : nil
    }
  }

  /// Stops or resets the machine. Taking control afterwards starts it again.
  func halt(with command: FitnessMachineCommand) async throws { _ = try await request(command) }

  /// Editions of the specification differ on the width of a level, and machines on how they refuse
  /// the wrong one.
  private mutating func tryEachWidth(of target: TrainerTarget) async throws -> ControlResult {
    var result = ControlResult.invalidParameter
    for isNarrow in [false, true] where result == .invalidParameter || result == .failed {
      do {
        result = try await request(command(for: target, in: .still, isNarrow: isNarrow)).result
      } catch BluetoothError.refused(.invalidLength) {
        result = .invalidParameter
      }
      if result == .success { hasNarrowLevels = isNarrow }
    }
    return result
  }

  private func command(for target: TrainerTarget, in headwind: Speed, isNarrow: Bool)
    -> FitnessMachineCommand
  {
    switch target {
    case .power(let power):
      let range = watts.minimum...watts.maximum
      return .targetPower(watts: Int16(saturating: power.watts).clamped(to: range))
    case .resistance(let fraction):
      let steps = (fraction * Double(levels.stepCount)).rounded()
      let tenths = Double(levels.minimum) + steps * Double(max(levels.step, 1))
      return isNarrow
        ? .narrowTargetResistance(tenths: UInt8(saturating: tenths))
        : .targetResistance(tenths: Int16(saturating: tenths))
    case .grade(let grade):
      var road = BikeSimulation()
      road.gradeHundredthsPercent = Int16(saturating: grade.percent * 100)
      road.windMillimetresPerSecond = Int16(saturating: headwind.metresPerSecond * 1000)
      return .simulation(road)
    }
  }

  private func usableRange(_ characteristic: Characteristic<SupportedRange>) async throws
    -> SupportedRange?
  {
    try await channel.readIfAble(characteristic).flatMap { $0.stepCount > 0 ? $0 : nil }
  }

  private func request(_ command: FitnessMachineCommand) async throws -> FitnessMachineResponse {
    let code = command.bytes[0]
    do {
      let answer = try await channel.request(
        answeredOn: .fitnessMachineResponses, within: Self.answerLimit
      ) {
        try await channel.link.write(command, to: .fitnessMachineControlPoint)
      } until: {
        $0.requestCode == code ? $0 : nil
      }
      silences.withLock { $0.answered(code) }
      return answer
    } catch BluetoothError.timedOut(let what) {
      if silences.withLock({ $0.missed(code) }) { channel.link.inbox.reportHang() }
      throw BluetoothError.timedOut(what)
    }
  }
}

extension SupportedRange {
  fileprivate var stepCount: Int { (Int(maximum) - Int(minimum)) / Int(max(step, 1)) }
}
