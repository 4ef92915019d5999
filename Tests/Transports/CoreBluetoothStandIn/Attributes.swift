// The names are Apple's.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

#if !canImport(CoreBluetooth)
  import FoundationEssentials

  package let CBAdvertisementDataLocalNameKey = "kCBAdvDataLocalName"
  package let CBAdvertisementDataServiceUUIDsKey = "kCBAdvDataServiceUUIDs"
  package let CBAdvertisementDataServiceDataKey = "kCBAdvDataServiceData"
  package let CBCentralManagerScanOptionAllowDuplicatesKey = "kCBScanOptionAllowDuplicates"
  package let CBCentralManagerOptionShowPowerAlertKey = "kCBInitOptionShowPowerAlert"

  open class NSObject {
    public init() {}
  }

  package final class NSNumber: NSObject {
    package let intValue: Int
    init(value: Int) { intValue = value }
  }

  package final class CBUUID: NSObject, Hashable {
    /// Four digits for a standard UUID that was written so. Always upper case.
    package let uuidString: String

    /// Apple's raises an exception for text that is not a UUID of 16, 32 or 128 bits.
    package init(string: String) {
      let digits = string.dropFirst(string.hasPrefix("0x") ? 2 : 0)
      let isShort = [4, 8].contains(digits.count) && digits.allSatisfy(\.isHexDigit)
      precondition(isShort || UUID(uuidString: string) != nil, "\(string) is not a valid UUID")
      uuidString = digits.uppercased()
    }

    package static func == (left: CBUUID, right: CBUUID) -> Bool {
      left.uuidString == right.uuidString
    }
    package func hash(into hasher: inout Hasher) { hasher.combine(uuidString) }
  }

  package struct CBCharacteristicProperties: OptionSet, Sendable {
    package let rawValue: UInt
    package init(rawValue: UInt) { self.rawValue = rawValue }
  }

  package struct CBAttributePermissions: OptionSet, Sendable {
    package let rawValue: UInt
    package init(rawValue: UInt) { self.rawValue = rawValue }

    package static let readable = Self(rawValue: 1)
    package static let writeable = Self(rawValue: 2)
  }

  package enum CBCharacteristicWriteType { case withResponse, withoutResponse }

  package struct CBATTError: Error {
    package struct Code: RawRepresentable, Equatable, Sendable {
      package let rawValue: Int

      package init?(rawValue: Int) { self.rawValue = rawValue }
      private init(_ rawValue: Int) { self.rawValue = rawValue }

      package static let success = Self(0x00)
      package static let readNotPermitted = Self(0x02)
      package static let writeNotPermitted = Self(0x03)
      package static let unlikelyError = Self(0x0E)
    }

    package let code: Code
  }

  package class CBService: NSObject {
    package let uuid: CBUUID
    package var characteristics: [CBCharacteristic]?

    init(uuid: CBUUID) { self.uuid = uuid }
  }

  package final class CBMutableService: CBService {
    package init(type UUID: CBUUID, primary isPrimary: Bool) { super.init(uuid: UUID) }
  }

  package class CBCharacteristic: NSObject {
    package let uuid: CBUUID
    package let properties: CBCharacteristicProperties
    package internal(set) var value: Data?

    init(uuid: CBUUID, properties: CBCharacteristicProperties) {
      self.uuid = uuid
      self.properties = properties
    }
  }

  package final class CBMutableCharacteristic: CBCharacteristic {
    let permissions: CBAttributePermissions

    package init(
      type UUID: CBUUID, properties: CBCharacteristicProperties, value: Data?,
      permissions: CBAttributePermissions
    ) {
      // Apple's raises an exception for the broadcast and the extended properties.
      precondition(
        properties.rawValue & 0x81 == 0, "a local characteristic cannot have these properties")
      self.permissions = permissions
      super.init(uuid: UUID, properties: properties)
      self.value = value
    }
  }

  package final class CBATTRequest: NSObject {
    package let central: CBCentral
    package let characteristic: CBCharacteristic
    package let offset: Int
    package var value: Data?
    var onResponse: ((CBATTError.Code) -> Void)?

    init(central: CBCentral, characteristic: CBCharacteristic, offset: Int, value: Data? = nil) {
      self.central = central
      self.characteristic = characteristic
      self.offset = offset
      self.value = value
    }
  }
#endif
