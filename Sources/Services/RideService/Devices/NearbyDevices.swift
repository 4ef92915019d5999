import BLECore
import FitnessDevices

/// What the scans have heard.
struct NearbyDevices {
  static let mostScans = 4
  static let mostDevices = 500

  private(set) var heard: [String: Advertisement] = [:]
  private(set) var runningScans = 0
  /// Why Bluetooth cannot be used.
  var problem: String?

  mutating func beginScan() { runningScans += 1 }

  /// Whether the device had not been heard before.
  mutating func hear(_ device: Advertisement) -> Bool {
    heard.updateValue(device, forKey: device.id) == nil
  }

  /// The last scan to end drops the devices that it should have heard and did not.
  mutating func endScan(missing isMissing: (_ id: String) -> Bool) {
    runningScans -= 1
    if runningScans == 0 { heard = heard.filter { !isMissing($0.key) } }
  }
}

extension Radio {
  enum ScanEvent: Sendable {
    case heard(Advertisement)
    /// Why the radio cannot be used, or `nil` once it can.
    case problem(String?)
  }

  /// Listens for this long for devices that a ride can use, or until the reader is cancelled.
  func scanForRide(_ duration: Duration) -> AsyncStream<ScanEvent> {
    let (events, continuation) = AsyncStream<ScanEvent>.makeStream(
      bufferingPolicy: .bufferingNewest(256))
    let listener = clock.spawn {
      _ = try? await self.clock.withTimeout(duration) {
        try await self.listen(.fitnessDevices) {
          continuation.yield(.problem($0))
        } found: {
          if !$0.kinds.subtracting([.reflex]).isEmpty { continuation.yield(.heard($0)) }
        }
      }
      continuation.finish()
    }
    continuation.onTermination = { _ in listener.cancel() }
    return events
  }
}
