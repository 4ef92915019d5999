import BLECore
import FitnessProfiles
import FitnessUnits

package actor HeartRateService: MeasuringService {
  package static let uuid = BluetoothUUID.heartRateService
  package let interval = Duration.seconds(1)
  @Served(.heartRateMeasurement) private var measurement = HeartRateMeasurement(beatsPerMinute: 0)

  package init() {}

  package var attributes: [any Attribute] { [$measurement] }

  package func publish(_ readings: Readings, at time: Duration) {
    guard let rate = readings.heartRate else { return }
    var packet = HeartRateMeasurement(beatsPerMinute: UInt16(saturating: rate.beatsPerMinute))
    packet.hasContact = readings.hasSkinContact
    // Eight fit in the smallest packet that a client may ask for.
    packet.rrTicks = readings.rrIntervals.suffix(8).map { UInt16(saturating: $0.inSeconds * 1024) }
    measurement = packet
  }
}

package actor SpeedCadenceService: MeasuringService {
  package static let uuid = BluetoothUUID.speedCadenceService
  package let interval = Duration.seconds(1)
  @Served(.speedCadenceMeasurement) private var measurement = SpeedCadenceMeasurement()
  private var wheel = TurnCounter()
  private var crank = TurnCounter()

  package init() {}

  package var attributes: [any Attribute] {
    [$measurement, Characteristic.speedCadenceFeatures.constant([.wheel, .crank])]
  }

  package func publish(_ readings: Readings, at time: Duration) {
    var packet = SpeedCadenceMeasurement()
    packet.wheel = wheel.wheel(readings, at: time, ticksPerSecond: 1024)
    packet.crank = crank.crank(readings, at: time)
    if packet != SpeedCadenceMeasurement() { measurement = packet }
  }
}

package actor CyclingPowerService: MeasuringService {
  package static let uuid = BluetoothUUID.cyclingPowerService
  package let interval = Duration.seconds(1)
  @Served(.cyclingPowerMeasurement) private var measurement = CyclingPowerMeasurement()
  @Served(.cyclingPowerResponses) private var response = CyclingPowerResponse(
    requestCode: 0, result: .success)
  private let calibrationClock: (any Timeline)?
  private var crank = TurnCounter()

  /// With a clock, it also plays a power meter's zero offset, which takes two seconds.
  package init(calibratingOn clock: (any Timeline)? = nil) { calibrationClock = clock }

  package var attributes: [any Attribute] {
    var features: CyclingPowerFeatures = [.crankRevolutions, .pedalBalance]
    var control: [any Attribute] = []
    if calibrationClock != nil {
      features.insert(.zeroOffset)
      control = [$response, Characteristic.cyclingPowerControlPoint.onWrite(perform)]
    }
    return control + [
      $measurement, Characteristic.cyclingPowerFeatures.constant(features),
      Characteristic.sensorLocation.constant(.spider),
    ]
  }

  package func publish(_ readings: Readings, at time: Duration) {
    if let packet = CyclingPowerMeasurement(readings, at: time, crank: &crank) {
      measurement = packet
    }
  }

  private func perform(_ command: CyclingPowerCommand) {
    let isZeroing = command == .zeroOffset
    let answer = CyclingPowerResponse(
      requestCode: command.bytes[0], result: isZeroing ? .success : .notSupported,
      value: isZeroing ? 12 : nil)
    calibrationClock?.later(by: .milliseconds(isZeroing ? 2000 : 40), on: self) {
      $0.response = answer
    }
  }
}

extension CyclingPowerMeasurement {
  /// The power, balance and cadence of some readings, or `nil` if the power is unknown.
  package init?(_ readings: Readings, at time: Duration, crank counter: inout TurnCounter) {
    guard let power = readings.power else { return nil }
    self.init()
    powerWatts = Int16(saturating: power.watts)
    balanceHalfPercent = readings.pedalBalancePercent.map { UInt8(saturating: $0 * 2) }
    isBalanceLeft = balanceHalfPercent != nil
    crank = counter.crank(readings, at: time)
  }
}

package actor DeviceInformationService: GATTService {
  package static let uuid = BluetoothUUID.deviceInformationService
  private let model: String

  package init(model: String) { self.model = model }

  package var attributes: [any Attribute] {
    [
      Characteristic.manufacturerName.constant("Watthouse"),
      Characteristic.modelNumber.constant(model),
    ]
  }
}
