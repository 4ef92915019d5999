/// What every transport checks before it sends a request, so that all refuse alike.
extension Link {
  package func checkRead(of characteristic: BluetoothUUID) throws(BluetoothError) {
    guard try access(to: characteristic).contains(.read) else { throw .refused(.readNotPermitted) }
  }

  package func checkWrite(_ bytes: [UInt8], to characteristic: BluetoothUUID) throws(BluetoothError)
  {
    guard try access(to: characteristic).isWritable else { throw .refused(.writeNotPermitted) }
    guard bytes.count <= 512 else { throw .refused(.invalidLength) }
  }

  package func checkSubscription(to characteristic: BluetoothUUID) throws(BluetoothError) {
    guard try access(to: characteristic).isSubscribable else {
      throw .refused(.requestNotSupported)
    }
  }

  private func access(to characteristic: BluetoothUUID) throws(BluetoothError) -> Access {
    guard !inbox.isClosed else { throw .disconnected }
    guard let access = attributes.characteristics[characteristic] else {
      throw .missing(characteristic)
    }
    return access
  }
}

extension ATTError {
  /// A part of a long value was asked for, or given, that does not fit the rest.
  package static let invalidOffset = Self(code: 0x07)
}
