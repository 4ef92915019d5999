import BLECore
import FitnessProfiles

/// What a device has told about itself and its battery.
struct DeviceFacts {
  private typealias Text = WritableKeyPath<DeviceInformation, String?> & Sendable

  private static let texts: [(field: any Text, sources: [Characteristic<String>])] = [
    (\.manufacturer, [.manufacturerName, .pm5ManufacturerName]),
    (\.model, [.modelNumber, .pm5ModelNumber]),
    (\.serialNumber, [.serialNumber, .pm5SerialNumber]),
    (\.hardwareRevision, [.hardwareRevision, .pm5HardwareRevision]),
    (\.firmwareRevision, [.firmwareRevision, .pm5FirmwareRevision]),
  ]

  private static let antManufacturers: [UInt16: String] = [
    1: "Garmin", 6: "SRM", 7: "Quarq", 9: "Saris", 32: "Wahoo", 51: "4iiii", 69: "Stages",
    86: "Elite", 89: "Tacx", 263: "Favero",
  ]

  /// What to read on a new link.
  static let characteristics =
    [Characteristic.batteryLevel.uuid] + texts.flatMap(\.sources).map(\.uuid)

  var information = DeviceInformation()
  var batteryPercent: Int?
  var lock: VendorLock?

  mutating func learn(from packet: Packet) {
    if packet.characteristic == Characteristic.batteryLevel.uuid {
      batteryPercent = (try? BatteryLevel(bytes: packet.bytes))?.percent.map(Int.init)
    }
    for (field, sources) in Self.texts
    where sources.contains(where: { $0.uuid == packet.characteristic }) {
      if let text = try? String(bytes: packet.bytes), !text.isEmpty {
        information[keyPath: field] = text
      }
    }
  }

  mutating func learn(from page: ANTCommonPage) {
    switch page {
    case .manufacturer(let page):
      information.manufacturer = Self.antManufacturers[page.manufacturer]
      information.model = "\(page.model)"
      information.hardwareRevision = "\(page.hardwareRevision)"
    case .product(let page):
      information.serialNumber = page.serialNumber?.description
      information.firmwareRevision =
        "\(page.mainRevision)" + (page.minorRevision.map { ".\($0)" } ?? "")
    case .battery(let page):
      // The page has only the states new, good, fair, low and critical.
      batteryPercent = page.state.flatMap { [1: 100, 2: 75, 3: 50, 4: 20, 5: 5][$0] }
    case .request, .other: break
    }
  }

  mutating func merge(_ newer: DeviceFacts) {
    newer.apply(to: &information)
    batteryPercent = newer.batteryPercent ?? batteryPercent
    lock = newer.lock ?? lock
  }

  /// Adds to what earlier links have told.
  func apply(to status: inout DeviceStatus) {
    apply(to: &status.information)
    status.batteryPercent = batteryPercent ?? status.batteryPercent
  }

  private func apply(to older: inout DeviceInformation) {
    for (field, _) in Self.texts {
      if let text = information[keyPath: field] { older[keyPath: field] = text }
    }
  }
}
