import BLECore
import WatthouseBasics

/// One thing that code above a transport relies on. Every transport must pass all of them.
package struct ConformanceCheck: Sendable, CustomStringConvertible {
  package let description: String
  private let body: @Sendable (Bench) async throws -> Void

  private init(_ description: String, _ body: @escaping @Sendable (Bench) async throws -> Void) {
    self.description = description
    self.body = body
  }

  package func run(on transport: Transport) async throws { try await transport.withProbe(body) }

  package static let all = finding + requests + subscriptions + endings

  private static let finding: [Self] = [
    Self("finds a device by the start of its name, and by its id, in scans at once") { bench in
      async let byService = bench.find()
      let byName = try await bench.radio.find(ScanFilter(device: "pro"))
      try expect(byName.name, Probe.name)
      try expect(byName.services.contains(Probe.uuid), true)
      try expect(try await byService.id, byName.id)
      try expect(try await bench.radio.find(ScanFilter(device: byName.id)).id, byName.id)
    },
    Self("reports only what a filter asks for") { bench in
      let strangers = Locked(0)
      try await race {
        try await bench.transport.central.scan(ScanFilter(services: [0x1809])) { _ in
          strangers.withLock { $0 += 1 }
        }
      } against: {
        _ = try await bench.find()
      }
      try expect(strangers.withLock { $0 }, 0)
    },
    Self("lists what a device offers") { bench in
      let stages = Locked(0)
      let link = try await bench.radio.connect(to: bench.find()) { stages.withLock { $0 += 1 } }
      try expect(stages.withLock { $0 }, 1)
      try expect(link.attributes.services.contains(Probe.uuid), true)
      try expect(
        link.attributes.characteristics[Characteristic.store.uuid], [.read, .write, .notify])
      try expect(link.attributes.characteristics[Characteristic.fixed.uuid], .read)
    },
  ]

  private static let requests: [Self] = [
    Self("reads and writes values, short and long") { bench in
      let link = try await bench.connect()
      try expect(try await link.read(.fixed), 7)
      for count in [1, 20, 21, 500, 0] {
        let value = (0..<count).map { UInt8(truncatingIfNeeded: $0 + count) }
        try await link.write(value, to: .store)
        try expect(await bench.probe.store, value)
        try expect(try await link.read(.store), value)
      }
    },
    Self("names the cause of each refusal, and carries on") { bench in
      let link = try await bench.connect()
      let (command, hasCodes) = (Characteristic.command.uuid, bench.transport.carriesErrorCodes)
      try await expect(.refused(hasCodes ? .application(0x83) : .unlikely)) {
        try await link.write(0, to: .command)
      }
      try await expect(.refused(hasCodes ? .invalidLength : .unlikely)) {
        try await link.write(bytes: [1, 2], to: command)
      }
      try await expect(.refused(.invalidLength)) {
        try await link.write(Array(repeating: 0, count: 513), to: .store)
      }
      try await expect(.refused(.readNotPermitted)) { _ = try await link.read(.command) }
      try await expect(.refused(.writeNotPermitted)) { try await link.write(1, to: .fixed) }
      try await expect(.refused(.requestNotSupported)) {
        _ = try await link.notifications(of: .fixed)
      }
      try await expect(.missing(0x2A37)) { _ = try await link.read(bytesOf: 0x2A37) }
      try expect(try await link.read(.fixed), 7)
    },
    Self("takes requests that overlap") { bench in
      let link = try await bench.connect()
      let stored = try await link.notifications(of: .store)
      try await withThrowingDiscardingTaskGroup { group in
        for number: UInt8 in 1...8 {
          group.addTask { try await link.write([number], to: .store) }
          group.addTask { try expect(try await link.read(.fixed), 7) }
        }
      }
      try expect(await stored.take(8).flatMap { $0 }.sorted(), Array(1...8))
    },
    Self("loses no write without response") { bench in
      let link = try await bench.connect()
      let passed = try await link.notifications(of: .counter)
      for number: UInt8 in 1...40 { try await link.write(number, to: .unanswered) }
      try expect(await passed.take(40), Array(1...40))
    },
    Self("works after a request was cancelled") { bench in
      let link = try await bench.connect()
      let abandoned = Task { try await link.write([1], to: .store) }
      await Task.yield()
      abandoned.cancel()
      _ = await abandoned.result
      try await link.write([2], to: .store)
      try expect(try await link.read(.store), [2])
    },
  ]

  private static let subscriptions: [Self] = [
    Self("delivers a burst whole and in order, and an indication after it") { bench in
      let link = try await bench.connect()
      let (counter, command) = (Characteristic.counter.uuid, Characteristic.command.uuid)
      let packets = try await link.packets(of: [counter, command])
      try await link.write(100, to: .command)
      let seen = await packets.take(101)
      try expect(seen.filter { $0.characteristic == counter }.flatMap(\.bytes), Array(1...100))
      try expect(seen.filter { $0.characteristic == command }.flatMap(\.bytes), [100])
    },
    Self("does not take a read for a notification, nor drop a repeated value") { bench in
      let link = try await bench.connect()
      let stored = try await link.notifications(of: .store)
      try expect(try await link.read(.store), [])
      for value: UInt8 in [2, 2, 2, 3] { try await link.write([value], to: .store) }
      try expect(await stored.take(4), [[2], [2], [2], [3]])
    },
    Self("keeps one subscription when another ends, and can subscribe again") { bench in
      let link = try await bench.connect()
      for round: UInt8 in 1...2 {
        let kept = try await link.notifications(of: .store)
        _ = try await link.notifications(of: .store)
        try await link.write([round], to: .store)
        try expect(await kept.take(1), [[round]])
      }
    },
  ]

  private static let endings: [Self] = [
    Self("closes a link at both ends, even from a cancelled task, and connects again") { bench in
      let link = try await bench.connect()
      let stored = try await link.notifications(of: .store)
      _ = try await link.read(.fixed)
      await Task {
        withUnsafeCurrentTask { $0?.cancel() }
        await link.disconnect()
      }.value
      try expect(await stored.take(1), [])
      try await expect(.disconnected) { _ = try await link.read(.fixed) }
      await link.disconnect()
      try await bench.probe.departure.value()

      let next = try await bench.connect()
      let again = try await next.notifications(of: .store)
      for value: UInt8 in [5, 6] { try await next.write([value], to: .store) }
      try expect(await again.take(2), [[5], [6]])
    },
    Self("closes a link when its server stops") { bench in
      let link = try await bench.connect()
      _ = try await link.read(.fixed)
      await bench.stopServing()
      await link.closed()
      try await expect(.disconnected) { try await link.write([1], to: .store) }
    },
    Self("connects after an attempt was abandoned") { bench in
      let (device, linked) = (try await bench.find(), Promise<Void>())
      let attempt = Task {
        do {
          return try await bench.radio.connect(to: device) {
            linked.settle(.success(()))
            await untilCancelled()
          }
        } catch {
          linked.settle(.failure(error))
          throw error
        }
      }
      try await linked.value()
      attempt.cancel()
      await (try? attempt.value)?.disconnect()
      try expect(try await bench.connect().read(.fixed), 7)
    },
  ]
}
