import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  static let tacx = Driver(
    kind: .tacx, advertised: [.tacxService, .cyclingPowerService], guess: guessTacx,
    characteristics: [Characteristic.tacxData.uuid],
    decoder: { _, _ in FitnessEquipmentDecoder() },
    controller: { $0.canWrite(.tacxControl) ? FitnessEquipmentController(channel: $0) : nil })

  static let antFitnessEquipment = Driver(
    kind: .trainer, secondKind: .tacx, advertised: [Characteristic.antFitnessEquipment.uuid],
    characteristics: [Characteristic.antFitnessEquipment.uuid],
    decoder: { _, _ in FitnessEquipmentDecoder() },
    controller: {
      $0.canWrite(.antFitnessEquipment) ? FitnessEquipmentController(channel: $0) : nil
    })

  /// Older Tacx trainers advertise only Cycling Power, so a scan goes by the name.
  @Sendable private static func guessTacx(_ device: Advertisement) -> DeviceKind? {
    let isNamed = device.name?.uppercased().hasPrefix("TACX") == true
    return isNamed || device.services.contains(.tacxService) ? .tacx : nil
  }
}

extension FitnessEquipmentPage {
  /// The page in a packet from either carrier, or `nil` for a packet of anything else.
  init?(_ packet: Packet) throws(PacketError) {
    switch packet.characteristic {
    case Characteristic.tacxData.uuid: self = try TacxMessage(bytes: packet.bytes).page
    case Characteristic.antFitnessEquipment.uuid: try self.init(bytes: packet.bytes)
    default: return nil
    }
  }
}

/// The sum of the rises of a counter that wraps at 256.
private struct RunningTotal {
  private var last: UInt8?
  private var total = 0

  mutating func advance(to count: UInt8) -> Int {
    total += Int(count &- (last ?? count))
    last = count
    return total
  }
}

private struct FitnessEquipmentDecoder: PacketDecoder {
  private static let rowerType: UInt8 = 22

  private(set) var kind: DeviceKind?
  private var quarterSeconds = RunningTotal()
  private var metres = RunningTotal()
  private var strokes = RunningTotal()
  private var pedalling = CounterWatch(limit: HeldValues.freshness)
  private var rowing = CounterWatch(limit: CounterWatch.rowerLimit)

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    switch try FitnessEquipmentPage(packet) {
    case .general(let page):
      kind = page.equipmentType == Self.rowerType ? .rower : nil
      let speed = page.speedMillimetresPerSecond.map { Speed(metresPerSecond: Double($0) / 1000) }
      values.report(\.speed, speed)
      values.report(\.heartRate, page.beatsPerMinute.flatMap { HeartRate(relayed: Double($0)) })
      values.derive(\.elapsed, .seconds(quarterSeconds.advance(to: page.elapsedQuarterSeconds)) / 4)
      if page.sendsDistance {
        rowing.note(.distance, page.distanceMetres, at: values.now)
        values.derive(\.distance, Distance(metres: Double(metres.advance(to: page.distanceMetres))))
      }
      if kind == .rower {
        let pace = speed.flatMap { $0.metresPerSecond > 0 ? 500 / $0.metresPerSecond : nil }
        values.derive(\.pacePer500Metres, pace.map { .seconds($0) })
      }
    case .trainer(let page):
      values.report(\.cadence, page.cadencePerMinute.map { Cadence(perMinute: Double($0)) })
      values.report(\.power, page.powerWatts.map { Power(watts: Double($0)) })
      pedalling.note(.events, page.eventCount, at: values.now)
      pedalling.note(.sum, page.accumulatedWatts, at: values.now)
      if pedalling.hasStopped(at: values.now) {
        values.replace(\.power, with: Power(watts: 0))
        values.replace(\.cadence, with: Cadence(perMinute: 0))
      }
    case .rower(let page):
      values.report(\.strokeRate, page.strokesPerMinute.map { Cadence(perMinute: Double($0)) })
      values.report(\.power, page.powerWatts.map { Power(watts: Double($0)) })
      if page.sendsStrokeCount {
        rowing.note(.strokes, page.strokeCount, at: values.now)
        values.derive(\.strokeCount, strokes.advance(to: page.strokeCount))
      }
    case .common(let page): values.facts.learn(from: page)
    default: break
    }
    if kind == .rower, rowing.hasStopped(at: values.now) { values.markRowerAtRest() }
  }
}
