import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  static let heartRate = Driver(
    kind: .heartRate, advertised: [.heartRateService],
    characteristics: [Characteristic.heartRateMeasurement.uuid],
    decoder: { _, _ in HeartRateDecoder() })

  static let antHeartRate = Driver(
    kind: .heartRate, advertised: [Characteristic.antHeartRate.uuid],
    characteristics: [Characteristic.antHeartRate.uuid], decoder: { _, _ in ANTHeartRateDecoder() })
}

private struct HeartRateDecoder: PacketDecoder {
  func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    let data = try HeartRateMeasurement(bytes: packet.bytes)
    let rate = HeartRate(beatsPerMinute: Double(data.beatsPerMinute))
    values.report(\.heartRate, data.beatsPerMinute == 0 ? nil : rate)
    values.report(\.hasSkinContact, data.hasContact)
    // The energy comes in about one packet in ten.
    values.report(\.energyKilojoules, ifSent: data.energyKilojoules, lasting: .seconds(30)) { $0 }
    values.carried.rrIntervals = data.rrIntervals
    values.newBeats = data.rrIntervals
  }
}

private struct ANTHeartRateDecoder: PacketDecoder {
  private static let previousBeatPage: UInt8 = 4
  private static let batteryPage: UInt8 = 7

  private var last: (page: ANTHeartRatePage, time: Duration)?
  /// Old straps have no pages, which shows in a toggle bit that never flips.
  private var hasPages = false
  /// A watch that has lost the pulse goes on sending its last page.
  private var beats = CounterWatch(limit: .seconds(6))

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    let page = try ANTHeartRatePage(bytes: packet.bytes)
    values.report(\.heartRate, page.beatsPerMinute.map { HeartRate(beatsPerMinute: Double($0)) })
    beats.note(.events, page.beats.count, at: values.now)
    if beats.hasStopped(at: values.now) { values.derive(\.heartRate, nil) }
    defer { last = (page, values.now) }
    // The count of beats wraps after a minute at the soonest.
    guard let last, values.now - last.time < .seconds(60) else { return }
    hasPages = hasPages || page.header.toggle != last.page.header.toggle
    let number = hasPages ? page.header.number : nil

    if number == Self.batteryPage, page.header.byte1 <= 100 {
      values.facts.batteryPercent = Int(page.header.byte1)
    }
    let before: UInt16? =
      switch page.beats.count &- last.page.beats.count {
      case 0: nil
      case 1: last.page.beats.eventTicks
      default: number == Self.previousBeatPage ? page.header.bytes2And3 : nil
      }
    if let before, before != page.beats.eventTicks {
      values.newBeats = [.seconds(page.beats.eventTicks &- before) / 1024]
    }
  }
}
