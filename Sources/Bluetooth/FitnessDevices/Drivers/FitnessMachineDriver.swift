import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  static var fitnessMachine: Driver {
    var driver = fitnessMachineWithoutControl
    driver.requires = Characteristic.fitnessMachineControlPoint.uuid
    driver.controller = {
      $0.canWrite(.fitnessMachineControlPoint) ? FitnessMachineController(channel: $0) : nil
    }
    return driver
  }

  /// It ranks below the protocols that could control the same trainer.
  static let fitnessMachineWithoutControl = Driver(
    kind: .trainer, advertised: [.fitnessMachineService], guess: guessMachine,
    characteristics: [Characteristic.indoorBikeData.uuid, Characteristic.rowerData.uuid],
    decoder: { FitnessMachineDecoder(attributes: $0, name: $1) })

  /// The service data, which many machines leave out, has a bit for each type of machine.
  @Sendable private static func guessMachine(_ device: Advertisement) -> DeviceKind? {
    let (rower, bike): (UInt8, UInt8) = (1 << 4, 1 << 5)
    guard let data = device.serviceData[.fitnessMachineService], data.count >= 3 else {
      return device.name?.lowercased().firstRange(of: "row") == nil ? .trainer : .rower
    }
    let types = data[1] | data[2]  // Some machines send the two bytes the wrong way round.
    return types & bike != 0 || types == 0 ? .trainer : types & rower != 0 ? .rower : nil
  }
}

private struct FitnessMachineDecoder: PacketDecoder {
  /// Some rowers send these values only once a stroke.
  private static let strokeLasts = Duration.seconds(6)

  private(set) var kind: DeviceKind?
  private let quirks: RowerQuirks
  private var hasSentBikeData = false
  private var rowing = CounterWatch(limit: CounterWatch.rowerLimit)
  private var odometer = (metres: 0.0, speed: 0.0, time: Duration.zero)

  init(attributes: AttributeTable, name: String) {
    kind = attributes.contains(.indoorBikeData) ? .trainer : .rower
    quirks = RowerQuirks(name: name)
  }

  /// A console that offers both kinds of data is whichever it sends.
  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    if packet.characteristic == Characteristic.indoorBikeData.uuid {
      take(try IndoorBikeData(bytes: packet.bytes), into: &values)
      hasSentBikeData = true
    } else {
      take(try RowerData(bytes: quirks.mend(packet.bytes)), into: &values)
    }
    kind = hasSentBikeData ? .trainer : .rower
  }

  private func take(_ data: IndoorBikeData, into values: inout HeldValues) {
    values.report(\.speed, ifSent: data.speedHundredthsKilometrePerHour) {
      Speed(metresPerSecond: $0 / 360)
    }
    values.report(\.cadence, ifSent: data.cadenceHalvesPerMinute) { Cadence(perMinute: $0 / 2) }
    values.report(\.distance, ifSent: data.distanceMetres, as: Distance.init)
    values.report(\.resistanceLevel, ifSent: data.resistanceLevel) { $0 }
    values.report(\.power, ifSent: data.powerWatts, as: Power.init)
    values.report(\.averagePower, ifSent: data.averagePowerWatts, as: Power.init)
    take(data.exercise, into: &values)
  }

  private mutating func take(_ data: RowerData, into values: inout HeldValues) {
    let stroke = Self.strokeLasts
    values.report(\.strokeRate, ifSent: data.strokes?.rateHalvesPerMinute, lasting: stroke) {
      Cadence(perMinute: quirks.contains(.wholeStrokeRate) ? $0 : $0 / 2)
    }
    values.report(\.strokeCount, ifSent: data.strokes?.count, lasting: stroke) { Int($0) }
    values.report(\.distance, ifSent: data.distanceMetres, lasting: stroke, as: Distance.init)
    values.report(\.power, ifSent: data.powerWatts, lasting: stroke, as: Power.init)
    values.report(\.averagePower, ifSent: data.averagePowerWatts, lasting: stroke, as: Power.init)
    values.report(\.resistanceLevel, ifSent: data.resistanceLevel, lasting: stroke) { $0 }
    take(data.exercise, lasting: stroke, into: &values)

    odometer.metres += odometer.speed * min(values.now - odometer.time, stroke).inSeconds
    odometer.time = values.now
    if let pace = data.paceSeconds {
      // A rower at rest sends 0 or ffff.
      let isResting = !Readings.Limit.secondsPer500Metres.contains(Double(pace))
      odometer.speed = isResting ? 0 : 500 / Double(pace)
      values.report(\.pacePer500Metres, isResting ? nil : .seconds(pace), lasting: stroke)
      values.derive(\.speed, Speed(metresPerSecond: odometer.speed), lasting: stroke)
    }
    if quirks.contains(.uselessDistance) {
      values.derive(\.distance, Distance(metres: odometer.metres), lasting: stroke)
    } else {
      rowing.note(.distance, data.distanceMetres, at: values.now)
    }
    rowing.note(.strokes, data.strokes?.count, at: values.now)
    if rowing.hasStopped(at: values.now) {
      values.markRowerAtRest()
      odometer.speed = 0
    }
  }

  private func take(
    _ data: ExerciseData, lasting: Duration = HeldValues.freshness, into values: inout HeldValues
  ) {
    if let energy = data.energy {
      values.report(
        \.energyKilocalories, energy.totalKilocalories.map(Double.init), lasting: lasting)
    }
    values.report(\.heartRate, ifSent: data.beatsPerMinute, as: HeartRate.init(relayed:))
    values.report(\.elapsed, ifSent: data.elapsedSeconds, lasting: lasting) { .seconds($0) }
  }
}
