import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseBasics

extension Driver {
  static let pm5 = Driver(
    kind: .rower, advertised: [.pm5Advertisement, .pm5DataService],
    guess: { PM5Decoder(name: $0.name ?? "").kind },
    characteristics: PM5.Record.sources.map(\.uuid),
    reads: [Characteristic.pm5MachineType.uuid], decoder: { PM5Decoder(name: $1) },
    controller: { $0.canWrite(.pm5Commands) ? PM5Controller(channel: $0) : nil })
}

extension PM5.Record {
  fileprivate struct Source {
    let uuid: BluetoothUUID
    let decode: @Sendable ([UInt8]) throws(PacketError) -> PM5.Record

    init<Value>(_ source: Characteristic<Value>, _ wrap: @escaping @Sendable (Value) -> PM5.Record)
    {
      uuid = source.uuid
      decode = { bytes throws(PacketError) in wrap(try Value(bytes: bytes)) }
    }
  }

  /// The multiplexed characteristic is last, so that it is left only the records that have no other.
  fileprivate static let sources = [
    Source(.pm5GeneralStatus) { .generalStatus($0) },
    Source(.pm5AdditionalStatus) { .additionalStatus($0) },
    Source(.pm5AdditionalStroke) { .additionalStroke($0) },
    Source(.pm5SplitStatus) { .splitStatus($0) },
    Source(.pm5Stroke) { .stroke($0) },
    Source(.pm5Split) { .split($0) },
    Source(.pm5AdditionalSplit) { .additionalSplit($0) },
    Source(.pm5Summary) { .summary($0) },
    Source(.pm5AdditionalSummary) { .additionalSummary($0) },
    Source(.pm5HeartRateBelt) { .heartRateBelt($0) },
    Source(.pm5ForceCurve) { .forceCurve($0) },
    Source(.pm5Multiplexed) { $0 },
  ]

  /// The record in a packet, or `nil` for a packet of anything else.
  init?(_ packet: Packet) throws(PacketError) {
    guard let source = Self.sources.first(where: { $0.uuid == packet.characteristic }) else {
      return nil
    }
    self = try source.decode(packet.bytes)
  }
}

private struct PM5Decoder: PacketDecoder {
  /// A stroke's power stands until the next stroke, or until the monitor says that work has stopped.
  private static let powerLasts = Duration.seconds(10)
  private static let countLasts = Duration.seconds(3600)

  private var isBike: Bool
  private var isActive = true
  private var lastSplit: PM5.Split?
  private var monitor = PM5StateReader()
  private var rowing = CounterWatch(limit: CounterWatch.rowerLimit)

  var kind: DeviceKind? { isBike ? .bikeErg : .rower }

  /// The name is the only sign of a BikeErg in a scan, and on old firmware.
  init(name: String) { isBike = name.lowercased().firstRange(of: "bike") != nil }

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    if let machine = packet.value(of: .pm5MachineType) {
      (isBike, monitor.isSkiErg) = (machine.isBike, machine.isSki)
    }
    guard let record = try PM5.Record(packet) else { return }
    take(record, into: &values)
    monitor.take(record)
    values.derive(\.monitor, monitor.state)
    // The monitor goes on sending the last pace and rate after the athlete has stopped.
    guard !isActive || rowing.hasStopped(at: values.now) else { return }
    values.derive(\.power, Power(watts: 0))
    values.derive(\.speed, Speed(metresPerSecond: 0))
    values.derive(isBike ? \.cadence : \.strokeRate, Cadence(perMinute: 0))
    values.derive(\.pacePer500Metres, nil)
  }

  private mutating func take(_ record: PM5.Record, into values: inout HeldValues) {
    func progress(_ centiseconds: UInt32, decimetres: UInt32? = nil) {
      values.report(\.elapsed, .seconds(centiseconds) / 100)
      values.report(\.distance, ifSent: decimetres) { Distance(metres: $0 / 10) }
    }
    switch record {
    case .generalStatus(let status):
      isActive = status.isActive
      if status.workoutState == .waiting { lastSplit = nil }
      rowing.note(.distance, status.distanceDecimetres, at: values.now)
      progress(status.elapsedCentiseconds, decimetres: status.distanceDecimetres)
      values.report(\.dragFactor, status.dragFactor.map(Int.init))
    case .additionalStatus(let status):
      // Firmware with no machine type here can pad with 0, which is also a rower's code.
      isBike = isBike || status.machineType?.isBike == true
      progress(status.elapsedCentiseconds)
      let rate = Cadence(perMinute: Double(status.strokesPerMinute))
      values.carried.strokeRate = rate
      if isBike { values.carried.cadence = rate }
      rowing.note(.restDistance, status.restMetres, at: values.now)
      values.derive(isBike ? \.cadence : \.strokeRate, rate)
      values.report(
        \.speed, Speed(metresPerSecond: Double(status.speedMillimetresPerSecond) / 1000))
      values.report(\.heartRate, status.beatsPerMinute.flatMap { HeartRate(relayed: Double($0)) })
      values.report(\.pacePer500Metres, status.paceCentiseconds.map { .seconds($0) / 100 })
      values.report(\.averagePower, ifSent: status.averagePowerWatts, as: Power.init)
    case .splitStatus(let status):
      progress(status.elapsedCentiseconds)
      values.report(\.averagePower, ifSent: status.averagePowerWatts, as: Power.init)
      values.report(\.energyKilocalories, Double(status.totalKilocalories))
    case .stroke(let stroke):
      progress(stroke.elapsedCentiseconds, decimetres: stroke.distanceDecimetres)
      values.report(\.strokeCount, Int(stroke.strokeCount), lasting: Self.countLasts)
    case .additionalStroke(let stroke):
      progress(stroke.elapsedCentiseconds)
      rowing.note(.strokes, stroke.strokeCount, at: values.now)
      values.report(\.power, Power(watts: Double(stroke.powerWatts)), lasting: Self.powerLasts)
      values.report(\.strokeCount, Int(stroke.strokeCount), lasting: Self.countLasts)
    // These tell of work that is over, so they change no current value.
    case .split(let split):
      carry(split.elapsedCentiseconds, split.distanceDecimetres, in: &values)
      // Another program's subscription can make a packet come twice.
      if split != lastSplit { values.report(.finishedSplit(.init(split))) }
      lastSplit = split
    case .additionalSplit(let split): carry(split.elapsedCentiseconds, nil, in: &values)
    case .summary(let total):
      carry(total.elapsedCentiseconds, total.distanceDecimetres, in: &values)
    case .additionalSummary, .heartRateBelt, .gameSummary, .forceCurve, .other: break
    }
  }

  private func carry(_ centiseconds: UInt32, _ decimetres: UInt32?, in values: inout HeldValues) {
    values.carried.elapsed = .seconds(centiseconds) / 100
    values.carried.distance = decimetres.map { Distance(metres: Double($0) / 10) }
  }
}

extension AthleteEvent.Split {
  fileprivate init(_ split: PM5.Split) {
    self.init(
      number: Int(split.number), duration: .seconds(split.splitDeciseconds) / 10,
      distance: Distance(metres: Double(split.splitMetres)))
    restDuration = .seconds(split.restSeconds)
    restDistance = Distance(metres: Double(split.restMetres))
  }
}
