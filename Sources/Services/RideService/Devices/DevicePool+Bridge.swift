import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseServers
import WatthouseStore

extension DevicePool {
  /// Offers the athlete's devices to other apps until the task is cancelled. Throws if the adapter
  /// cannot advertise.
  package func runBridge(athleteId: Int, onAir: @escaping @Sendable () -> Void) async throws {
    guard openBridge == nil else {
      throw StoreError.conflict("the bridge is on for another athlete: switch it off there first")
    }
    let (devices, continuation) = AsyncStream<[FitnessDevice]>.makeStream(
      bufferingPolicy: .bufferingNewest(1))
    (openBridge, bridgeProblem) = ((athleteId, continuation), nil)
    await wake(athleteId)
    var failure: (any Error)?
    do {
      try await Bridge(peripheral: radios.peripheral, clock: clock).run(
        devices: devices, onAir: onAir
      ) {
        await self.obey($0)
      }
    } catch {
      if !Task.isCancelled { failure = error }
    }
    (openBridge, bridgeProblem) = (nil, failure.map { "\($0)" })
    publish()
    noteActivity()
    if let failure { throw failure }
  }

  /// Switches the bridge on in the background, and returns once it is on the air.
  package func startBridge(athleteId: Int) async throws {
    guard openBridge?.athleteId != athleteId else { return }
    let outcome = Promise<Void>()
    let task = clock.spawn {
      do {
        try await self.runBridge(athleteId: athleteId) { outcome.settle(.success(())) }
        outcome.settle(.success(()))
      } catch {
        outcome.settle(.failure(StoreError.conflict("\(error)")))
      }
    }
    bridgeTasks.append(task)
    do { try await outcome.value() } catch {
      bridgeTasks.removeAll { $0 == task }
      task.cancel()
      throw error
    }
  }

  func stopBridge() async {
    let tasks = bridgeTasks
    (bridgeTasks, bridgeProblem) = ([], nil)
    for task in tasks { task.cancel() }
    for task in tasks { await task.value }
  }

  /// In a ride, the ride decides whether another app's target counts.
  private func obey(_ target: TrainerTarget?) async {
    guard let kit = openBridge.flatMap({ kits[$0.athleteId] }) else { return }
    if let session = kit.ride?.session { return await session.perform(.outside(target)) }
    for machine in kit.inUse where ride(using: machine.id) == nil {
      if let entry = open[machine.id], entry.status.capabilities.isControllable {
        await entry.device.set(target)
      }
    }
  }
}
