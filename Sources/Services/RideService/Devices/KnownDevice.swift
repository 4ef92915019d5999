import BLECore
import FitnessDevices
import Training

/// A device as it is remembered.
struct KnownDevice: Hashable, Codable, Sendable {
  let id: String
  var name: String?
  var kinds: Set<DeviceKind>
  /// Set if it changes its address, as a phone does. `id` is then the one that it was first seen with.
  var hasPrivateAddress: Bool?

  /// Whether the other is this device, under the same address or a new private one.
  func isSame(as other: KnownDevice) -> Bool {
    other.id == id
      || (other.hasPrivateAddress == true && name != nil && other.name == name
        && !kinds.isDisjoint(with: other.kinds))
  }

  /// The lock of a controller that is never connected.
  var vendorLock: VendorLock? { kinds == [.controller] ? VendorLock(name: name) : nil }

  var isMachine: Bool { kinds.contains(where: \.isMachine) }
  /// Whether it can tell that the athlete is moving.
  var tellsMotion: Bool { !kinds.subtracting([.heartRate, .reflex, .controller]).isEmpty }

  var participant: Activity.Device {
    Activity.Device(
      id: id, name: name ?? id, kind: DeviceKind.allCases.first(where: kinds.contains))
  }

  var status: DeviceStatus {
    var status = DeviceStatus(id: id)
    (status.name, status.kinds) = (name, kinds)
    return status
  }
}

extension KnownDevice {
  init(_ status: DeviceStatus) { self.init(id: status.id, name: status.name, kinds: status.kinds) }

  init(_ heard: Advertisement) {
    self.init(
      id: heard.id, name: heard.name, kinds: heard.kinds,
      hasPrivateAddress: heard.hasPrivateAddress ? true : nil)
  }

  init(_ ridden: Activity.Device) {
    self.init(id: ridden.id, name: ridden.name, kinds: ridden.kind.map { [$0] } ?? [])
  }
}

/// One of a ride's devices.
struct AssignedDevice: Sendable {
  /// What it was asked for by, which can be the start of its name.
  let id: String
  let device: FitnessDevice
  let settings: DeviceSettings
}

extension String {
  package var isDemoDevice: Bool { lowercased().hasPrefix("demo:") }
}

extension DeviceStatus {
  /// What to tell the rider about a load that will not come off.
  package var loadWarning: String? {
    guard isLoadStuck else { return nil }
    return "THE LOAD MAY STILL BE ON: \(name ?? id) has not taken a light load. "
      + "Stop pedalling, and switch it off and on."
  }
}
