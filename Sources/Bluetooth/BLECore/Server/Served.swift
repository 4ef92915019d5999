/// One characteristic of a ``GATTService``, as the server sees it: in bytes.
public protocol Attribute {
  /// The characteristic's name.
  var uuid: BluetoothUUID { get }
  /// What clients may do.
  var access: Access { get }
  /// The value that a read gives.
  var bytes: [UInt8] { get }
  /// Takes a client's write, or refuses it.
  func write(_ bytes: [UInt8]) throws(ATTError)
  /// Asks to be told of each new value.
  func observe(_ observer: @escaping @Sendable ([UInt8]) -> Void)
}

/// A property that clients see as a characteristic. Assigning to it notifies the subscribers.
///
/// It is not `Sendable`: the service's actor owns it, so it needs no lock.
@propertyWrapper
public final class Served<Value: DataConvertible>: Attribute {
  public let uuid: BluetoothUUID
  public let access: Access
  private var observers: [@Sendable ([UInt8]) -> Void] = []

  /// The current value.
  public var wrappedValue: Value {
    didSet {
      guard access.isSubscribable, !observers.isEmpty else { return }
      let bytes = bytes
      for observer in observers { observer(bytes) }
    }
  }

  /// The attribute, for the service's list.
  public var projectedValue: Served<Value> { self }
  public var bytes: [UInt8] { wrappedValue.bytes }

  /// Takes the UUID, the access and the value's type from the characteristic.
  public init(wrappedValue: Value, _ characteristic: Characteristic<Value>) {
    self.wrappedValue = wrappedValue
    uuid = characteristic.uuid
    access = characteristic.access
  }

  /// Offers each written value to `handler`, and stores it only if that does not throw.
  public func onWrite(_ handler: @escaping (Value) throws(ATTError) -> Void) -> any Attribute {
    Handled(uuid: uuid, access: access, storage: self, handler: handler)
  }

  public func write(_ bytes: [UInt8]) throws(ATTError) { wrappedValue = try Value(written: bytes) }

  public func observe(_ observer: @escaping @Sendable ([UInt8]) -> Void) {
    observers.append(observer)
  }
}

extension Characteristic {
  /// An attribute that hands writes to `handler` and stores nothing, as suits a command.
  public func onWrite(_ handler: @escaping (Value) throws(ATTError) -> Void) -> any Attribute {
    Handled(uuid: uuid, access: access, storage: nil, handler: handler)
  }

  /// An attribute whose value never changes.
  public func constant(_ value: Value) -> any Attribute { Served(wrappedValue: value, self) }
}

private struct Handled<Value: DataConvertible>: Attribute {
  let uuid: BluetoothUUID
  let access: Access
  let storage: Served<Value>?
  let handler: (Value) throws(ATTError) -> Void

  var bytes: [UInt8] { storage?.bytes ?? [] }

  func write(_ bytes: [UInt8]) throws(ATTError) {
    let value = try Value(written: bytes)
    try handler(value)
    storage?.wrappedValue = value
  }

  func observe(_ observer: @escaping @Sendable ([UInt8]) -> Void) { storage?.observe(observer) }
}

extension DataConvertible {
  /// A write must be one whole value: no shorter, and no longer.
  fileprivate init(written bytes: [UInt8]) throws(ATTError) {
    var reader = ByteReader(bytes)
    do {
      try self.init(from: &reader)
    } catch {
      switch error {
      case .truncated: throw .invalidLength
      case .invalid: throw .valueNotAllowed
      }
    }
    guard reader.remaining == 0 else { throw .invalidLength }
  }
}
