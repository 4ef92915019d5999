import BLECore
import FitnessUnits

/// Turns the packets of one link into readings, whichever protocols they belong to.
package struct DeviceDecoder {
  /// The protocols in use, best first.
  let drivers: [Driver]
  private(set) var facts = DeviceFacts()
  private let attributes: AttributeTable
  private let name: String
  private var decoders: [(decoder: any PacketDecoder, values: HeldValues)] = []
  private var reads: [Packet] = []

  /// The characteristics that carry live data, in any protocol.
  package static var characteristics: [BluetoothUUID] {
    Set(Driver.all.flatMap(\.characteristics)).sorted()
  }

  package init(attributes: AttributeTable, name: String? = nil) {
    self.init(attributes: attributes, name: name, among: Driver.all)
  }

  init(attributes: AttributeTable, name: String?, among known: [Driver]) {
    drivers = known.matching(attributes)
    self.attributes = attributes
    self.name = name ?? ""
    resetBaselines()
  }

  /// For a device of which nothing is known but that it notifies on this characteristic.
  package init(characteristic: BluetoothUUID, name: String? = nil) {
    self.init(attributes: AttributeTable(characteristics: [characteristic: .notify]), name: name)
  }

  var kinds: Set<DeviceKind> {
    Set(mainOf: zip(drivers, decoders).map { ($0, $1.decoder.kind ?? $0.kind) })
  }

  /// The buttons that are down.
  var buttons: [String] { decoders.flatMap(\.values.buttons).sorted() }

  /// Why its maker lets no buttons be read.
  var lock: VendorLock? { facts.lock ?? drivers.first?.lock(name, facts.information) }

  /// Forgets every packet, but not what was read. A controller keeps its buttons' states, without
  /// which a press would be lost or counted twice.
  mutating func resetBaselines() {
    decoders = drivers.enumerated().map { index, driver in
      let isKept = driver.kind == .controller && index < decoders.count
      return isKept ? decoders[index] : (driver.decoder(attributes, name), HeldValues())
    }
    for packet in reads { teach(packet) }
  }

  /// Takes the answer to a read.
  mutating func learn(from packet: Packet) {
    facts.learn(from: packet)
    guard drivers.first?.reads.contains(packet.characteristic) == true else { return }
    reads.append(packet)
    teach(packet)
  }

  /// Gives `nil` for a packet that is not live data, such as a control point's answer.
  package mutating func decode(_ packet: Packet, at time: Duration, settings: DeviceSettings)
    -> DevicePacket?
  {
    guard
      let index = drivers.firstIndex(where: { $0.characteristics.contains(packet.characteristic) })
    else {
      facts.learn(from: packet)
      return nil
    }
    var (decoder, values) = decoders[index]
    values.beginPacket(at: time, settings: settings)
    let carried: Result<Readings, PacketError>
    var events: [AthleteEvent] = []
    do {
      try decoder.decode(packet, into: &values)
      decoders[index] = (decoder, values)
      facts.merge(values.facts)
      events = values.events
      carried = .success(values.carried.believable)
    } catch {
      carried = .failure(error)
    }
    var readings = readings(at: time, settings: settings)
    readings.rrIntervals = values.newBeats
    var decoded = DevicePacket(
      time: time, characteristic: packet.characteristic, bytes: packet.bytes, carried: carried,
      readings: readings.believable, events: events)
    if drivers[index].kind == .controller {
      decoded.buttons = decoders[index].values.buttonReadings(batteryPercent: facts.batteryPercent)
    }
    return decoded
  }

  private mutating func teach(_ packet: Packet) {
    var unused = HeldValues()
    try? decoders[0].decoder.decode(packet, into: &unused)
  }

  private func readings(at time: Duration, settings: DeviceSettings) -> Readings {
    var readings = Readings()
    for (_, values) in decoders.reversed() { values.apply(to: &readings, at: time) }
    let best = drivers.first?.kind
    if best == .power, settings.doublesPower { readings.power?.watts *= 2 }
    if best == .speedCadence, let speed = readings.speed, let curve = settings.trainerCurve {
      readings.power = curve.power(at: speed)
      readings.isPowerEstimated = true
    }
    return readings
  }
}
