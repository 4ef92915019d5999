import BLECore
import FitnessProfiles

extension Driver {
  static let speedCadence = Driver(
    kind: .speedCadence, advertised: [.speedCadenceService],
    characteristics: [Characteristic.speedCadenceMeasurement.uuid],
    decoder: { _, _ in SpeedCadenceDecoder() })

  static let antSpeedCadence = Driver(
    kind: .speedCadence, advertised: antChannels, characteristics: antChannels,
    decoder: { _, _ in SpeedCadenceDecoder() })

  private static let antChannels = [
    Characteristic.antSpeedCadence.uuid, Characteristic.antCadence.uuid,
    Characteristic.antSpeed.uuid,
  ]
}

private struct SpeedCadenceDecoder: PacketDecoder {
  private var counters = RevolutionCounters()

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    switch packet.characteristic {
    case Characteristic.antSpeedCadence.uuid:
      let page = try ANTSpeedCadencePage(bytes: packet.bytes)
      counters.take(wheel: page.wheel, into: &values)
      counters.take(crank: page.crank, into: &values)
    case Characteristic.antCadence.uuid:
      counters.take(crank: try ANTRevolutionPage(bytes: packet.bytes).revolutions, into: &values)
    case Characteristic.antSpeed.uuid:
      counters.take(wheel: try ANTRevolutionPage(bytes: packet.bytes).revolutions, into: &values)
    default:
      let data = try SpeedCadenceMeasurement(bytes: packet.bytes)
      counters.take(wheel: data.wheel, into: &values)
      counters.take(crank: data.crank, into: &values)
    }
  }
}
