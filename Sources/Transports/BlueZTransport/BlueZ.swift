import BLECore
import WatthouseDBus

/// BlueZ's names on the bus.
enum BlueZ {
  static let name = "org.bluez"
  static let adapter = "org.bluez.Adapter1"
  static let device = "org.bluez.Device1"
  static let service = "org.bluez.GattService1"
  static let characteristic = "org.bluez.GattCharacteristic1"
  static let gattManager = "org.bluez.GattManager1"
  static let advertisingManager = "org.bluez.LEAdvertisingManager1"
  static let advertisement = "org.bluez.LEAdvertisement1"

  /// The words of a characteristic's `Flags`.
  static let flags: [String: Access] = [
    "read": .read, "write": .write, "write-without-response": .writeWithoutResponse,
    "notify": .notify, "indicate": .indicate,
  ]
}

/// The properties of one interface of an object.
typealias Properties = [String: DBusValue]

extension Properties {
  func isSet(_ flag: String) -> Bool { self[flag]?.flag == true }

  var uuid: BluetoothUUID? { self["UUID"]?.text.flatMap { BluetoothUUID(parsing: $0) } }
}

extension Advertisement {
  /// Reads the properties of a `Device1`.
  init?(device: Properties) {
    guard let address = device["Address"]?.text else { return nil }
    let services = (device["UUIDs"]?.texts ?? []).compactMap { BluetoothUUID(parsing: $0) }
    self.init(
      id: address, name: device["Name"]?.text, services: Set(services),
      rssi: device["RSSI"]?.integer)
    // Of random addresses, only those whose top two bits are set stay the same.
    hasPrivateAddress = device["AddressType"]?.text == "random" && address < "C0"
    for (text, value) in device["ServiceData"]?.dictionary ?? [:] {
      if let uuid = BluetoothUUID(parsing: text) { serviceData[uuid] = value.data }
    }
  }
}
