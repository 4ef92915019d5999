/// Names a service or a characteristic. Write a standard one as `0x180D`, and any other as a string.
public struct BluetoothUUID: Hashable, Comparable, Sendable {
  private let value: UInt128

  private static let standardBase: UInt128 = 0x0000_0000_0000_1000_8000_0080_5F9B_34FB
  /// ANT+ has no UUIDs. This made-up range lets its pages travel as characteristics do.
  private static let antBase: UInt128 = 0x0000_0000_35E0_4186_B23F_414E_542B_0000

  private init(value: UInt128) { self.value = value }

  /// One of the Bluetooth SIG's 16-bit numbers.
  public init(_ short: UInt16) { value = Self.standardBase | UInt128(short) << 96 }

  /// The stream of 8-byte pages from an ANT+ device of this type.
  public init(antDeviceType type: UInt8) { value = Self.antBase | UInt128(type) << 96 }

  /// Reads `2a37`, `0x2A37`, a full UUID with or without dashes, or `ant:120`.
  public init?(parsing text: some StringProtocol) {
    let text = text.lowercased()
    if text.hasPrefix("ant:") {
      guard let type = UInt8(text.dropFirst(4)) else { return nil }
      self.init(antDeviceType: type)
      return
    }
    let digits = text.dropFirst(text.hasPrefix("0x") ? 2 : 0).filter { $0 != "-" }
    guard [4, 8, 32].contains(digits.count), digits.allSatisfy(\.isHexDigit),
      let number = UInt128(digits, radix: 16)
    else { return nil }
    self.init(value: digits.count == 32 ? number : Self.standardBase | number << 96)
  }

  /// Takes 16 bytes in the order in which the UUID is written.
  public init?(bytes: some Collection<UInt8>) {
    guard bytes.count == 16 else { return nil }
    value = bytes.reduce(0) { $0 << 8 | UInt128($1) }
  }

  /// The 16 bytes, in the order in which the UUID is written.
  public var bytes: [UInt8] { (0..<16).map { UInt8(truncatingIfNeeded: value >> (120 - 8 * $0)) } }

  /// The 16-bit number, if this is a standard UUID.
  public var short: UInt16? { number(over: Self.standardBase) }

  /// The ANT+ device type, if this stands for one.
  public var antDeviceType: UInt8? { number(over: Self.antBase) }

  /// All 32 digits, in lower case, with dashes.
  public var uuidString: String {
    let bytes = bytes
    return [0..<4, 4..<6, 6..<8, 8..<10, 10..<16].map { bytes[$0].hex }.joined(separator: "-")
  }

  /// Orders UUIDs as numbers.
  public static func < (left: Self, right: Self) -> Bool { left.value < right.value }

  private func number<T: FixedWidthInteger>(over base: UInt128) -> T? {
    value << 32 == base << 32 ? T(exactly: value >> 96) : nil
  }
}

extension BluetoothUUID: CustomStringConvertible {
  /// The shortest text that ``init(parsing:)`` reads back.
  public var description: String {
    if let antDeviceType { return "ant:\(antDeviceType)" }
    return short == nil ? uuidString : bytes[2..<4].hex
  }
}

extension BluetoothUUID: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
  /// One of the Bluetooth SIG's 16-bit numbers.
  public init(integerLiteral short: UInt16) { self.init(short) }

  /// A UUID written in the source. Traps if it is malformed.
  public init(stringLiteral text: StaticString) {
    guard let uuid = Self(parsing: text.description) else {
      preconditionFailure("\(text) is not a UUID")
    }
    self = uuid
  }
}
