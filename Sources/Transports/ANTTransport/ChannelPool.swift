import BLECore
import FoundationEssentials
import WatthouseBasics

/// Shares one stick among scans and links. The stick is open only while one of them needs it.
actor ChannelPool {
  private let path: String?
  private let key: @Sendable () async -> String?
  /// Keeps the opening and the closing of the stick apart.
  private let requests = SerialQueue()
  private var stick: Stick?
  private var users = 0
  private var channelCount = 0
  private var free: [UInt8] = []
  private var linkCount = 0
  private var waiters: [Promise<Void>] = []

  init(path: String?, key: @escaping @Sendable () async -> String?) {
    self.path = path
    self.key = key
  }

  /// Runs the work with the stick open.
  func withStick<Value: Sendable>(_ work: @Sendable (Stick) async throws -> Value) async throws
    -> Value
  {
    users += 1
    let outcome: Result<Value, any Error>
    do {
      outcome = .success(try await work(requests.run { try await self.open() }))
    } catch {
      outcome = .failure(error)
    }
    users -= 1
    _ = await Task { try await requests.run { await self.closeIfUnused() } }.result
    return try outcome.get()
  }

  /// Runs the work on a channel of its own. If none is free, it waits for a search to give one up.
  func withChannel<Value: Sendable>(
    of stick: Stick, forLink isLink: Bool, _ work: @Sendable (Channel) async throws -> Value
  ) async throws -> Value {
    let channel = Channel(stick: stick, number: try await take(from: stick, forLink: isLink))
    if isLink { linkCount += 1 }
    let outcome: Result<Value, any Error>
    do { outcome = .success(try await work(channel)) } catch { outcome = .failure(error) }
    await Task { await channel.close() }.value
    if isLink { linkCount -= 1 }
    if stick === self.stick { free.append(channel.number) }
    wakeWaiters()
    return try outcome.get()
  }

  func state() async -> RadioState {
    let files = FileManager.default
    guard let path = path ?? StickPort.find(), files.fileExists(atPath: path) else {
      return .missing
    }
    guard files.isWritableFile(atPath: path), await key() != nil else { return .notAuthorised }
    return .ready
  }

  /// How many channels the stick has.
  func countChannels() async throws -> Int { try await withStick { _ in await self.channelCount } }

  private func take(from stick: Stick, forLink isLink: Bool) async throws -> UInt8 {
    while true {
      guard stick === self.stick, !stick.isClosed else { throw stick.unplugged }
      if let number = free.popLast() { return number }
      guard linkCount < channelCount else {
        throw BluetoothError.unavailable(
          "all \(channelCount) channels of the ANT+ stick are in use: disconnect a device")
      }
      let change = Promise<Void>()
      waiters.insert(change, at: isLink ? 0 : waiters.count)
      try await change.value()
    }
  }

  private func wakeWaiters() {
    for waiter in exchange(&waiters, with: []) { waiter.settle(.success(())) }
  }

  private func open() async throws -> Stick {
    if let stick, !stick.isClosed { return stick }
    await exchange(&stick, with: nil)?.close()
    guard let path = path ?? StickPort.find() else {
      throw BluetoothError.unavailable(
        "there is no ANT+ stick: plug one in, or name its serial device")
    }
    guard let text = await key() else {
      throw BluetoothError.unavailable(
        "ANT+ needs your own network key, from thisisant.com: enter it in the settings, or set"
          + " WATTHOUSE_ANT_KEY")
    }
    let key = try ANTCentral.bytes(ofKey: text)
    let opened = try Stick(path: path)
    do {
      channelCount = try await opened.start(key: key)
    } catch {
      await opened.close()
      throw error
    }
    free = (0..<channelCount).reversed().map { UInt8($0) }
    stick = opened
    return opened
  }

  private func closeIfUnused() async {
    if users == 0 { await exchange(&stick, with: nil)?.close() }
  }
}
