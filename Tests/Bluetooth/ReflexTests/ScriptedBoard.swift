import BLECore
import WatthouseBasics

@testable import WatthouseReflex

/// A board of four targets that plays a script of writes and punches, and notes what is to be seen
/// and heard. Each line of both begins with its millisecond.
final class ScriptedBoard: ReflexBoard {
  let targetCount = 4
  let clock = VirtualClock()
  private let punches = Locked<[Punch]>([])
  private let signals = Broadcaster<Void>(limit: 1)
  private let lights = Locked<[Int: [Int]]>([:])
  private let heard = Locked<[(ms: Int, text: String)]>([])

  private var nowMs: Int { Int(clock.now / .milliseconds(1)) }

  func light(_ targets: [Int]) -> Duration {
    lights.withLock { $0[nowMs] = targets }
    return clock.now
  }

  func takePunches() -> [Punch] {
    punches.withLock { waiting in
      defer { waiting = [] }
      return waiting
    }
  }

  func activity() -> AsyncStream<Void> { signals.subscribe() }

  /// Takes lines like `0 sequence 0203`, `9 timing f401f401` and `300 punch 2`, and ignores others.
  /// Returns them with the lines `refused`, `light`, `dark` and `response` that they led to.
  func play(_ script: [String], on trainer: any GATTService) async throws -> [String] {
    try await clock.run {
      let link = await MemoryLink(to: trainer)
      let packets = try await link.packets(of: ["1a120004-35e0-4186-b23f-3d791b2886e0"])
      let listening = self.clock.spawn {
        for await packet in packets { self.note("response \(packet.bytes.hex)") }
      }
      for line in script { try await self.perform(line.split(separator: " "), on: link) }
      try await self.clock.sleep(for: .seconds(100))
      await link.disconnect()
      await listening.value
    }
    var (lines, shown) = (heard.withLock { $0 }, [Int]())
    for (ms, targets) in lights.withLock({ $0 }).sorted(by: { $0.key < $1.key })
    where targets != shown {
      shown = targets
      lines.append((ms, targets.first.map { "light \($0)" } ?? "dark"))
    }
    return lines.sorted { $0.ms < $1.ms }.map { "\($0.ms) \($0.text)" }
  }

  private func perform(_ words: [Substring], on link: MemoryLink) async throws {
    let writable: [Substring: BluetoothUUID] = [
      "sequence": "1a120002-35e0-4186-b23f-3d791b2886e0",
      "timing": "1a120003-35e0-4186-b23f-3d791b2886e0",
    ]
    guard let ms = Int(words[0]), words[1] == "punch" || writable[words[1]] != nil else { return }
    try await clock.sleep(until: .milliseconds(ms))
    note(words.dropFirst().joined(separator: " "))
    let value = words.dropFirst(2).joined()
    guard let uuid = writable[words[1]] else {
      punches.withLock { $0.append(Punch(target: Int(value) ?? 0, time: clock.now)) }
      signals.send(())
      return
    }
    do {
      try await link.write(bytes: [UInt8](hex: value) ?? [], to: uuid)
    } catch BluetoothError.refused(let error) {
      note("refused \([error.code].hex)")
    }
  }

  private func note(_ text: String) { heard.withLock { $0.append((nowMs, text)) } }
}
