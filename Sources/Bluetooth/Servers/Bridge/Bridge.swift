import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseBasics

/// Offers any devices to other apps as standard Fitness Machine, Cycling Power, Speed and Cadence
/// and Heart Rate services, and hands those apps' targets back.
package final class Bridge: Sendable {
  package static let name = "Watthouse"

  private let peripheral: any Peripheral
  private let clock: any Timeline
  private let merged = Locked(MergedReadings())
  /// Finishes at the first stroke rate.
  private let firstStroke = Broadcaster<Never>(limit: 1)

  package init(peripheral: any Peripheral, clock: any Timeline) {
    self.peripheral = peripheral
    self.clock = clock
  }

  /// Advertises and serves until the task is cancelled. Throws if the radio cannot.
  ///
  /// `devices` gives the whole set after each change, and the caller starts and stops them. `steer`
  /// gets an outside app's newest target, and `nil` when that app stops or leaves or the bridge ends.
  package func run(
    devices: AsyncStream<[FitnessDevice]>, onAir: @escaping @Sendable () -> Void = {},
    steer: @escaping @Sendable (TrainerTarget?) async -> Void
  ) async throws {
    let (targets, outside) = AsyncStream<TrainerTarget?>.makeStream(
      bufferingPolicy: .bufferingNewest(1))
    let steering = clock.spawn {
      var isSteering = false
      for await target in targets {
        isSteering = target != nil
        await steer(target)
      }
      if isSteering { await steer(nil) }
    }
    async let _ = follow(devices)
    var failure: (any Error)?
    do { try await serve(onAir: onAir) { outside.yield($0) } } catch { failure = error }
    outside.finish()
    await steering.value
    if let failure { throw failure }
  }

  func take(_ readings: Readings, from id: String, kinds: Set<DeviceKind>) {
    merged.withLock { $0.take(readings, from: id, kinds: kinds, at: clock.now) }
    if readings.strokeRate != nil { firstStroke.finish() }
  }

  private func follow(_ changes: AsyncStream<[FitnessDevice]>) async {
    var listeners: [ObjectIdentifier: Task<Void, Never>] = [:]
    for await devices in changes {
      let wanted = devices.map(ObjectIdentifier.init)
      for key in listeners.keys where !wanted.contains(key) {
        listeners.removeValue(forKey: key)?.cancel()
      }
      for (key, device) in zip(wanted, devices) where listeners[key] == nil {
        listeners[key] = clock.spawn {
          for await readings in device.readings() {
            let status = await device.status
            self.take(readings, from: status.id, kinds: status.kinds)
          }
        }
      }
    }
    await untilCancelled()
    for listener in listeners.values { listener.cancel() }
  }

  /// Apps take a machine with rower data for a rower, so that is offered only once strokes come.
  private func serve(
    onAir: @escaping @Sendable () -> Void, onTarget: @escaping @Sendable (TrainerTarget?) -> Void
  ) async throws {
    @Sendable func serve(isRowing: Bool) async throws {
      let services: [any MeasuringService] = [
        FitnessMachineService(as: .bridge(isRowing: isRowing), clock: clock, onTarget: onTarget),
        CyclingPowerService(), SpeedCadenceService(), HeartRateService(),
      ]
      let server = await GATTServer(name: Self.name, services: services)
      async let _ = services.keepPublishing(on: clock) { span in
        self.merged.withLock { $0.readings(over: span) }
      }
      try await peripheral.serve(server, onAir: onAir)
    }
    try await race {
      try await serve(isRowing: false)
    } against: {
      for await _ in self.firstStroke.subscribe() {}
    }
    if !Task.isCancelled { try await serve(isRowing: true) }
  }
}
