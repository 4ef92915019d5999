import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseServers

/// The bridge, which offers one athlete's devices to other apps.
struct BridgeState {
  /// Whose devices it offers, while it is on.
  var athleteId: Int?
  /// Why it has stopped.
  var problem: String?
  var devices: AsyncStream<[FitnessDevice]>.Continuation?
  fileprivate var task: Task<Void, Never>?
}

extension DevicePool {
  /// Switches the bridge on, and returns once it advertises.
  package func startBridge(athleteId: Int) async throws {
    guard bridge.athleteId != athleteId else { return }
    guard bridge.athleteId == nil else {
      throw Refusal.conflict("the bridge is on for another athlete: switch it off there first")
    }
    let (devices, continuation) = AsyncStream<[FitnessDevice]>.makeStream(
      bufferingPolicy: .bufferingNewest(1))
    let outcome = Promise<Void>()
    let task = clock.spawn { await self.runBridge(for: athleteId, with: devices, outcome: outcome) }
    bridge = BridgeState(athleteId: athleteId, devices: continuation, task: task)
    do { try await outcome.value() } catch {
      task.cancel()
      throw error
    }
  }

  package func stopBridge() async {
    bridge.problem = nil
    guard let task = bridge.task else { return }
    task.cancel()
    await task.value
  }

  private func runBridge(
    for athleteId: Int, with devices: AsyncStream<[FitnessDevice]>, outcome: Promise<Void>
  ) async {
    await wake(athleteId)
    var problem: String?
    do {
      let onAir: @Sendable () -> Void = { outcome.settle(.success(())) }
      try await Bridge(peripheral: radios.peripheral, clock: clock).run(
        devices: devices, onAir: onAir
      ) { await self.pass(on: $0) }
    } catch {
      if !Task.isCancelled { problem = "\(error)" }
    }
    bridge = BridgeState(problem: problem)
    publish()
    restartIdleTimer()
    outcome.settle(problem.map { .failure(Refusal.conflict($0)) } ?? .success(()))
  }

  /// In a ride, the ride decides whether another app's target counts.
  private func pass(on target: TrainerTarget?) async {
    guard let athleteId = bridge.athleteId else { return }
    if let session = claims[athleteId]?.session { return await session.perform(.outside(target)) }
    for device in household[athleteId]?.inUse ?? [] where household.ride(using: device.id) == nil {
      if let entry = links[device.id], entry.status.capabilities.isControllable {
        await entry.device.set(target)
      }
    }
  }
}
