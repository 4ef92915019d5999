import BLECore
import FitnessProfiles
import FitnessUnits

/// An indoor bike that takes power, resistance and grade targets (Fitness Machine Service 1.0).
package actor FitnessMachineService: MeasuringService {
  package enum Role: Sendable {
    /// Holds its client to the specification, and plays a spin-down, for which `coast` stops the rider.
    case trainer(coast: @Sendable (Duration) -> Void)
    /// Takes targets from any app, whether or not it has asked for control. For a rowing machine it
    /// sends rower data too.
    case bridge(isRowing: Bool)
  }

  package static let uuid = BluetoothUUID.fitnessMachineService
  private static let watts = SupportedRange(minimum: 0, maximum: 2000, step: 1)
  /// In tenths. It stays within a byte, which is all that some apps send.
  private static let levels = SupportedRange(minimum: 0, maximum: 200, step: 1)

  package let interval = Duration.milliseconds(500)
  @Served(.indoorBikeData) private var bike = IndoorBikeData()
  @Served(.rowerData) private var rower = RowerData()
  @Served(.fitnessMachineStatus) private var status = .reset
  @Served(.fitnessMachineResponses) private var response = FitnessMachineResponse(
    requestCode: 0, result: .success)

  private let role: Role
  private let clock: any Timeline
  private let onTarget: @Sendable (TrainerTarget?) -> Void
  private var isUnderControl = false
  private var isAnswering = false
  private var hasTarget = false
  private var failingRequests: Set<UInt8> = []
  /// The clients that took control and that set the target. Others, such as a watch, come and go.
  private var controller: String?
  private var targetSetter: String?

  /// `onTarget` gets `nil` when a client that set a target stops, resets or leaves.
  package init(
    as role: Role, clock: any Timeline, onTarget: @escaping @Sendable (TrainerTarget?) -> Void
  ) {
    self.role = role
    self.clock = clock
    self.onTarget = onTarget
  }

  private var isStrict: Bool { if case .trainer = role { true } else { false } }
  private var isRowing: Bool { if case .bridge(true) = role { true } else { false } }

  package var attributes: [any Attribute] {
    var features = FitnessMachineFeatures()
    features.measurements = isStrict ? [.cadence, .power] : [.cadence, .power, .heartRate]
    features.targets = [.resistanceLevel, .power, .simulation]
    if isStrict { features.targets.insert(.spinDown) }
    if isRowing { features.measurements.formUnion([.pace, .distance]) }
    let common: [any Attribute] = [
      $bike, $status, $response, Characteristic.fitnessMachineControlPoint.onWrite(take),
      Characteristic.fitnessMachineFeatures.constant(features),
      Characteristic.powerRange.constant(Self.watts),
      Characteristic.resistanceLevelRange.constant(Self.levels),
    ]
    return isRowing ? common + [$rower] : common
  }

  package func publish(_ readings: Readings, at time: Duration) {
    var packet = IndoorBikeData(readings)
    guard packet != IndoorBikeData() else { return }
    // A packet without a speed says that more of the record follows, and strict apps wait for it.
    packet.speedHundredthsKilometrePerHour = packet.speedHundredthsKilometrePerHour ?? 0
    bike = packet
    if isRowing { rower = RowerData(readings) }
  }

  package func clientDisconnected() {
    if GATTServer.client == controller { isUnderControl = false }
    if GATTServer.client == targetSetter { setTarget(nil) }
  }

  /// Drops the target and says so, as a trainer does when another app takes it over.
  package func revokeControl() {
    release()
    status = .controlLost
  }

  /// Answers "operation failed" to the requests with these codes from now on.
  package func fail(requests: Set<UInt8>) { failingRequests = requests }

  private func release() {
    isUnderControl = false
    setTarget(nil)
  }

  private func setTarget(_ target: TrainerTarget?) {
    if hasTarget || target != nil { onTarget(target) }
    (hasTarget, targetSetter) = (target != nil, GATTServer.client)
  }

  private func take(_ command: FitnessMachineCommand) throws(ATTError) {
    if isStrict, isAnswering { throw .procedureInProgress }
    let isAllowed = isUnderControl || !isStrict || command == .requestControl
    let (result, change) = isAllowed ? perform(command) : (.controlNotPermitted, nil)
    let spinDownSpeeds: [UInt16] =
      command == .startSpinDown && result == .success ? [2500, 3500] : []
    let answer = FitnessMachineResponse(
      requestCode: command.bytes[0], result: result, parameters: spinDownSpeeds)
    isAnswering = true
    clock.later(on: self) { service in
      service.isAnswering = false
      service.response = answer
      if let change { service.status = change }
    }
  }

  private func perform(_ command: FitnessMachineCommand) -> (ControlResult, FitnessMachineStatus?) {
    guard !failingRequests.contains(command.bytes[0]) else { return (.failed, nil) }
    switch command {
    case .requestControl:
      (isUnderControl, controller) = (true, GATTServer.client)
      return (.success, nil)
    case .reset:
      release()
      return (.success, .reset)
    case .start: return (.success, .started)
    case .stop, .pause:
      setTarget(nil)
      return (.success, command == .stop ? .stopped : .paused)
    case .targetPower(let watts):
      guard (0...Self.watts.maximum).contains(watts) else { return (.invalidParameter, nil) }
      setTarget(.power(Power(watts: Double(watts))))
      return (.success, .targetPowerChanged(watts: watts))
    case .narrowTargetResistance(let tenths):
      return perform(.targetResistance(tenths: Int16(tenths)))
    case .targetResistance(let tenths):
      guard (0...Self.levels.maximum).contains(tenths) else { return (.invalidParameter, nil) }
      setTarget(.resistance(fraction: Double(tenths) / Double(Self.levels.maximum)))
      return (.success, .targetResistanceChanged(tenths: tenths))
    case .simulation(let road):
      setTarget(.grade(Grade(percent: Double(road.gradeHundredthsPercent) / 100)))
      return (.success, .simulationChanged(road))
    case .startSpinDown: return (spinDown(), nil)
    case .declineSpinDown: return (isStrict ? .success : .notSupported, nil)
    case .wheelCircumference, .other: return (.notSupported, nil)
    }
  }

  private func spinDown() -> ControlResult {
    guard case .trainer(let coast) = role else { return .notSupported }
    clock.later(by: .seconds(3), on: self) { service in
      coast(.seconds(6))
      service.status = .spinDown(.stopPedalling)
    }
    clock.later(by: .seconds(9), on: self) { $0.status = .spinDown(.succeeded) }
    return .success
  }
}

extension IndoorBikeData {
  fileprivate init(_ readings: Readings) {
    self.init()
    let cadence = readings.cadence ?? readings.strokeRate
    cadenceHalvesPerMinute = cadence.map { UInt16(saturating: $0.perMinute * 2) }
    powerWatts = readings.power.map { Int16(saturating: $0.watts) }
    exercise.beatsPerMinute = readings.heartRate.map { UInt8(saturating: $0.beatsPerMinute) }
    speedHundredthsKilometrePerHour = readings.speed.map {
      UInt16(saturating: $0.metresPerSecond * 360)
    }
  }
}

extension RowerData {
  fileprivate init(_ readings: Readings) {
    self.init()
    strokes = readings.strokeRate.map { rate in
      var strokes = Strokes()
      strokes.rateHalvesPerMinute = UInt8(saturating: rate.perMinute * 2)
      strokes.count = UInt16(truncatingIfNeeded: readings.strokeCount ?? 0)
      return strokes
    }
    distanceMetres = readings.distance.map { min(UInt32(saturating: $0.metres), 0xFF_FFFF) }
    paceSeconds = readings.pacePer500Metres.map { UInt16(saturating: $0.inSeconds) }
    powerWatts = readings.power.map { Int16(saturating: $0.watts) }
    exercise.beatsPerMinute = readings.heartRate.map { UInt8(saturating: $0.beatsPerMinute) }
  }
}
