import BLECore
import FitnessUnits

extension Driver {
  /// A driver that is written against the public protocol.
  init<Custom: DeviceDriver>(_ custom: Custom.Type) {
    self.init(
      kind: Custom.kind, advertised: Custom.services, characteristics: Custom.characteristics,
      decoder: { _, _ in CustomDecoder(driver: Custom()) },
      controller: { CustomController<Custom>(channel: $0) })
  }
}

private struct CustomDecoder<Custom: DeviceDriver>: PacketDecoder {
  var driver: Custom

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    let contents = try driver.decode(packet)
    values.report(contents.readings)
    for event in contents.events { values.report(event) }
    values.facts.batteryPercent = contents.batteryPercent
  }
}

private struct CustomController<Custom: DeviceDriver>: Controller {
  let channel: ControlChannel

  func open() async throws -> Abilities {
    try await channel.link.subscribe(toData: [Custom.characteristics])
    try await Custom.prepare(channel.link)
    return Abilities(capabilities: Custom.capabilities)
  }

  func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws {
    try await Custom.send(target, on: channel.link)
  }
}

extension HeldValues {
  /// Every value that the readings have.
  fileprivate mutating func report(_ readings: Readings) {
    func take<Value>(_ fields: Field<Value>...) {
      for field in fields { if let value = readings[keyPath: field] { report(field, value) } }
    }
    take(\.heartRate)
    take(\.hasSkinContact)
    take(\.power, \.averagePower)
    take(\.cadence, \.strokeRate)
    take(\.speed)
    take(\.distance)
    take(\.elapsed, \.pacePer500Metres)
    take(\.strokeCount, \.dragFactor)
    take(\.resistanceLevel, \.energyKilojoules, \.energyKilocalories, \.pedalBalancePercent)
    if readings.power != nil { isPowerEstimated = readings.isPowerEstimated }
    (carried, newBeats) = (readings, readings.rrIntervals)
  }
}
