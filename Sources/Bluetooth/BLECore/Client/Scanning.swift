import WatthouseBasics

extension Radio {
  /// Reports the devices that match, again whenever they are heard.
  ///
  /// The scan stops at the time-out, or when its reader is cancelled or drops the stream. It throws
  /// if none of the transports can be used.
  public func scan(_ filter: ScanFilter = ScanFilter(), timeout: Duration? = nil)
    -> AsyncThrowingStream<Advertisement, any Error>
  {
    let (stream, continuation) = AsyncThrowingStream<Advertisement, any Error>.makeStream(
      bufferingPolicy: .bufferingNewest(256))
    let clock = clock
    let task = clock.spawn {
      do {
        try await race {
          try await self.listen(filter) { continuation.yield($0) }
        } against: {
          if let timeout { try await clock.sleep(for: timeout) } else { await untilCancelled() }
        }
        continuation.finish()
      } catch {
        continuation.finish(throwing: error is CancellationError ? nil : error)
      }
    }
    continuation.onTermination = { _ in task.cancel() }
    return stream
  }

  /// Finds the device that the filter names or, if it names none, the one with the strongest signal
  /// in the two seconds after the first is heard.
  public func find(_ filter: ScanFilter, timeout: Duration? = .seconds(30)) async throws
    -> Advertisement
  {
    var first: Advertisement?
    for try await found in scan(filter, timeout: timeout) {
      first = found
      break
    }
    try Task.checkCancellation()
    guard let first else { throw BluetoothError.notFound(filter.description) }
    return try await strongest(filter, startingWith: first)
  }

  func strongest(_ filter: ScanFilter, startingWith first: Advertisement) async throws
    -> Advertisement
  {
    guard filter.device == nil else { return first }
    var best = first
    for try await found in scan(filter, timeout: .seconds(2))
    where found.id == best.id || found.rssi ?? .min > best.rssi ?? .min {
      best = found
    }
    try Task.checkCancellation()
    return best
  }

  /// Scans until cancelled, and tries a transport that fails again every two seconds.
  ///
  /// `onProblem` hears why the main transport cannot be used, and `nil` once it can: the others are
  /// often absent. Without it, the scan throws once all of them have failed.
  package func listen(
    _ filter: ScanFilter, onProblem: (@Sendable (String?) async -> Void)? = nil,
    found: @escaping @Sendable (Advertisement) -> Void
  ) async throws {
    guard !centrals.isEmpty else {
      throw BluetoothError.unavailable("the radio has no transport: give it a central")
    }
    let owner = filter.device.flatMap { device in centrals.firstIndex { $0.owns(device) } }
    let chosen = owner.map { [$0] } ?? Array(centrals.indices)
    let failures = Locked<[Int: any Error]>([:])

    @Sendable func record(_ error: (any Error)?, of index: Int) async throws {
      let (count, first) = failures.withLock { failures in
        failures[index] = error
        return (failures.count, failures[chosen[0]])
      }
      await onProblem?(first.map { "\($0)" })
      if let first, count == chosen.count, onProblem == nil { throw first }
    }

    try await withThrowingTaskGroup(of: Void.self) { group in
      for index in chosen {
        group.addTask {
          while true {
            do {
              try await self.scanOnce(filter, on: index, found: found) {
                if failures.withLock({ $0[index] != nil }) { try await record(nil, of: index) }
              }
            } catch {
              try Task.checkCancellation()
              try await record(error, of: index)
            }
            try await self.clock.sleep(
              for: .seconds(failures.withLock { $0[index] == nil ? 0 : 2 }))
          }
        }
      }
      try await group.next()
    }
  }

  /// Returns when the radio is released. `isWorking` is called if the scan has lasted a second.
  private func scanOnce(
    _ filter: ScanFilter, on index: Int, found: @escaping @Sendable (Advertisement) -> Void,
    isWorking: @escaping @Sendable () async throws -> Void
  ) async throws {
    try await unlessReleased {
      try await race {
        try await self.centrals[index].scan(filter) { advertisement in
          var advertisement = advertisement
          advertisement.centralIndex = index
          found(advertisement)
        }
        await untilCancelled()
      } against: {
        try await self.clock.sleep(for: .seconds(1))
        try await isWorking()
        await untilCancelled()
      }
    }
    try Task.checkCancellation()
  }
}
