import BLECore

extension Link {
  /// All that the device sends from now on, in order. This turns no notification on.
  func everyPacket() async throws -> AsyncStream<Packet> {
    try await Listener(attributes: attributes, inbox: inbox)
      .packets(of: Array(attributes.characteristics.keys))
  }

  /// Reads those that the device has, for whoever records the link. None of them is essential.
  func readEach(_ characteristics: [BluetoothUUID]) async {
    for uuid in characteristics where offers(.read, on: uuid) { _ = try? await read(bytesOf: uuid) }
  }

  /// Turns on the notifications of each protocol, best first. It fails only if nothing of the best
  /// one can be had.
  func subscribe(toData protocols: [[BluetoothUUID]]) async throws {
    var isListening = false
    for characteristics in protocols {
      var failure: (any Error)?
      for uuid in characteristics where offers([.notify, .indicate], on: uuid) {
        do {
          try await setNotifying(true, for: uuid)
          isListening = true
        } catch {
          failure = error
        }
      }
      if let failure, !isListening { throw failure }
    }
  }

  func offers(_ access: Access, on characteristic: BluetoothUUID) -> Bool {
    attributes.characteristics[characteristic]?.isDisjoint(with: access) == false
  }
}

/// A view of a link that hears its packets and asks nothing of the device.
private struct Listener: Link {
  let attributes: AttributeTable
  let inbox: LinkInbox

  func read(bytesOf characteristic: BluetoothUUID) -> [UInt8] { [] }
  func write(bytes: [UInt8], to characteristic: BluetoothUUID) {}
  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) {}
  func disconnect() {}
}
