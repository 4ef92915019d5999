import BLECore
import Testing

@Test func assigningNotifiesAndWritingStores() async throws {
  let link = await MemoryLink(to: Counter())
  let counts = try await link.notifications(of: .count)
  try await link.write(7, to: .step)
  #expect(await counts.first { _ in true } == 7)
  #expect(try await link.read(.step) == 7)
}

@Test(
  arguments: [([101, 0], .application(0x80)), ([1], .invalidLength), ([1, 0, 0], .invalidLength)]
    as [([UInt8], ATTError)])
func aRefusedWriteChangesNothing(bytes: [UInt8], error: ATTError) async throws {
  let link = await MemoryLink(to: Counter())
  await #expect(throws: BluetoothError.refused(error)) {
    try await link.write(bytes: bytes, to: 0xFF02)
  }
  #expect(try await link.read(.step) == 1)
}

@Test func theLastReaderToLeaveEndsTheSubscription() async throws {
  let clock = VirtualClock()
  try await clock.run {
    let link = await MemoryLink(to: Counter())
    var readers: [Task<Void, Never>] = []
    for _ in 0..<2 {
      let counts = try await link.notifications(of: .count)
      readers.append(clock.spawn { for await _ in counts {} })
    }
    for reader in readers {
      #expect(link.isNotifying(0xFF01))
      reader.cancel()
      try await clock.sleep(for: .zero)
    }
    #expect(!link.isNotifying(0xFF01))
  }
}

@Test func aSlowReaderKeepsOnlyTheNewest() async throws {
  let clock = VirtualClock()
  try await clock.run {
    let link = await MemoryLink(to: Counter())
    let counts = try await link.notifications(of: .count)
    for _ in 0..<3000 {
      try await link.write(1, to: .step)
      try await clock.sleep(for: .zero)
    }
    await link.disconnect()
    #expect(await counts.reduce(into: []) { $0.append($1) } == Array(1977...3000))
  }
}
