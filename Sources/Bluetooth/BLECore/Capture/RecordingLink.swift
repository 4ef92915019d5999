/// A link that reports each read and write that passes through it, for a capture. Whoever reads the
/// notifications records those.
package struct RecordingLink: Link {
  private let link: any Link
  private let record: @Sendable (CaptureLine.Event) async -> Void

  package init(_ link: any Link, record: @escaping @Sendable (CaptureLine.Event) async -> Void) {
    self.link = link
    self.record = record
  }

  package var attributes: AttributeTable { link.attributes }
  package var inbox: LinkInbox { link.inbox }

  package func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    let bytes = try await link.read(bytesOf: characteristic)
    await record(.read(Packet(characteristic, bytes: bytes)))
    return bytes
  }

  package func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    await record(.write(Packet(characteristic, bytes: bytes)))
    try await link.write(bytes: bytes, to: characteristic)
  }

  package func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try await link.setNotifying(isOn, for: characteristic)
  }

  package func disconnect() async { await link.disconnect() }
}
