import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseServers

/// A Wahoo trainer from before FTMS: Cycling Power, with the maker's own control characteristic.
actor WahooService: MeasuringService {
  static let uuid = BluetoothUUID.cyclingPowerService
  let interval = Duration.seconds(1)
  @Served(.cyclingPowerMeasurement) private var measurement = CyclingPowerMeasurement()
  @Served(.wahooResponses) private var response = WahooResponse()

  private let rider: SimulatedRider
  private let clock: any Timeline
  private var wheel = TurnCounter()
  private var crank = TurnCounter()
  private var isUnlocked = false
  private var isSimulating = false

  init(rider: SimulatedRider, clock: any Timeline) {
    self.rider = rider
    self.clock = clock
  }

  var attributes: [any Attribute] {
    [
      $measurement, $response, Characteristic.wahooControlPoint.onWrite(take),
      Characteristic.cyclingPowerFeatures.constant([.wheelRevolutions, .crankRevolutions]),
      Characteristic.sensorLocation.constant(.rearHub),
    ]
  }

  func publish(_ readings: Readings, at time: Duration) {
    var readings = readings
    readings.pedalBalancePercent = nil
    guard var packet = CyclingPowerMeasurement(readings, at: time, crank: &crank) else { return }
    packet.wheel = wheel.wheel(readings, at: time, ticksPerSecond: 2048)
    measurement = packet
  }

  func clientDisconnected() { (isUnlocked, isSimulating) = (false, false) }

  /// It ignores commands until it is unlocked, and grades outside simulation mode.
  private func take(_ command: WahooCommand) {
    if command == .unlock { isUnlocked = true }
    guard isUnlocked else { return }
    switch command {
    case .brake(let ease): set(.resistance(fraction: max(0, 1 - Double(ease) / 16383)))
    case .level(let level): set(.resistance(fraction: min(1, Double(level) / 9)))
    case .targetPower(let watts): set(.power(Power(watts: Double(watts))))
    case .simulation where !isSimulating: set(.grade(Grade(percent: 0)))
    case .grade(let offset) where isSimulating:
      set(.grade(Grade(percent: (Double(offset) / 32768 - 1) * 100)))
    default: break
    }
    var answer = WahooResponse()
    answer.requestCode = command.bytes[0]
    answer.details = [1, 0]
    clock.later(on: self) { [answer] in $0.response = answer }
  }

  private func set(_ target: TrainerTarget) {
    rider.load = target
    isSimulating = if case .grade = target { true } else { false }
  }
}
