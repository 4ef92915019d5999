import BLECore
import Dispatch
import WatthouseBasics

#if canImport(CoreBluetooth)
  @preconcurrency import CoreBluetooth
  import Foundation
#else
  import WatthouseCoreBluetoothStandIn
#endif

/// Waits for Bluetooth's state, on a manager of its own.
///
/// `@unchecked Sendable`: the manager is used only on `queue`, where it also calls back.
final class StateQuery: NSObject, CBCentralManagerDelegate, @unchecked Sendable {
  private let queue = DispatchQueue(label: "StateQuery")
  private let answer = Promise<RadioState>()
  private var manager: CBCentralManager?

  func run() async -> RadioState {
    queue.sync { manager = .quiet(delegate: self, queue: queue) }
    defer { queue.sync { manager?.delegate = nil } }
    return (try? await answer.value()) ?? .unknown
  }

  func centralManagerDidUpdateState(_ central: CBCentralManager) {
    switch central.state {
    case .poweredOn: answer.settle(.success(.ready))
    case .poweredOff: answer.settle(.success(.off))
    case .unauthorized: answer.settle(.success(.notAuthorised))
    case .unsupported: answer.settle(.success(.missing))
    default: break  // Another update follows.
    }
  }
}
