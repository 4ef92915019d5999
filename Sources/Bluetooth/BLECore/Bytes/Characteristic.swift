/// What a client may do with a characteristic. The bits are those of the Bluetooth specification.
public struct Access: OptionSet, Hashable, Sendable {
  public let rawValue: UInt8
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// It can be read.
  public static let read = Self(rawValue: 0x02)
  /// It takes writes and does not answer them.
  public static let writeWithoutResponse = Self(rawValue: 0x04)
  /// It takes writes and answers each.
  public static let write = Self(rawValue: 0x08)
  /// It sends values to subscribers.
  public static let notify = Self(rawValue: 0x10)
  /// It sends values to subscribers, who confirm each.
  public static let indicate = Self(rawValue: 0x20)

  /// Whether it takes either kind of write.
  public var isWritable: Bool { !isDisjoint(with: [.write, .writeWithoutResponse]) }
  /// Whether it notifies or indicates.
  public var isSubscribable: Bool { !isDisjoint(with: [.notify, .indicate]) }
}

/// A characteristic and the type of its value. One declaration serves clients and servers.
///
/// A control point, whose requests and answers differ in type, is two declarations with one UUID.
public struct Characteristic<Value: DataConvertible>: Hashable, Sendable {
  /// Its name on the wire.
  public let uuid: BluetoothUUID
  /// What a server offers. A client goes by what the device says.
  public let access: Access

  /// Declares a characteristic.
  public init(_ uuid: BluetoothUUID, _ access: Access) {
    self.uuid = uuid
    self.access = access
  }
}

/// A characteristic's value as it was sent, before decoding.
public struct Packet: Hashable, Sendable {
  /// The characteristic that sent it.
  public let characteristic: BluetoothUUID
  /// The value.
  public let bytes: [UInt8]

  /// Pairs bytes with their characteristic.
  public init(_ characteristic: BluetoothUUID, bytes: [UInt8]) {
    self.characteristic = characteristic
    self.bytes = bytes
  }

  /// Pairs `Data`, or any other bytes, with their characteristic.
  public init(_ characteristic: BluetoothUUID, data: some Sequence<UInt8>) {
    self.init(characteristic, bytes: Array(data))
  }
}

/// What a device offers, as discovery finds it.
public struct AttributeTable: Hashable, Sendable {
  /// The services. A capture of notifications alone has none.
  public var services: Set<BluetoothUUID>
  /// The characteristics of all services.
  public var characteristics: [BluetoothUUID: Access]

  /// Lists a device's services and characteristics.
  public init(services: Set<BluetoothUUID> = [], characteristics: [BluetoothUUID: Access] = [:]) {
    self.services = services
    self.characteristics = characteristics
  }

  /// Whether the device has this characteristic.
  public func contains(_ uuid: BluetoothUUID) -> Bool { characteristics[uuid] != nil }

  /// Whether the device has this characteristic.
  public func contains<Value>(_ characteristic: Characteristic<Value>) -> Bool {
    contains(characteristic.uuid)
  }
}
