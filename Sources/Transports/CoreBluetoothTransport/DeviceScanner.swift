import BLECore
import Dispatch
import WatthouseBasics

#if canImport(CoreBluetooth)
  @preconcurrency import CoreBluetooth
  import Foundation
#else
  import WatthouseCoreBluetoothStandIn
  import FoundationEssentials
#endif

/// One scan, on a manager of its own.
///
/// `@unchecked Sendable`: the manager is used only on `queue`, where it also calls back.
final class DeviceScanner: NSObject, CBCentralManagerDelegate, @unchecked Sendable {
  /// CoreBluetooth's value for a strength that it does not know.
  private static let unknownRSSI = 127

  private let queue = DispatchQueue(label: "DeviceScanner")
  private let filter: ScanFilter
  private let found: @Sendable (Advertisement) -> Void
  private let failure = Promise<Void>()
  private var manager: CBCentralManager?

  init(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) {
    self.filter = filter
    self.found = found
  }

  func run() async throws {
    queue.sync { manager = .quiet(delegate: self, queue: queue) }
    defer {
      queue.sync {
        if manager?.state == .poweredOn { manager?.stopScan() }
        manager?.delegate = nil
      }
    }
    try await failure.value()
  }

  func centralManagerDidUpdateState(_ central: CBCentralManager) {
    if let problem = BluetoothError(central.state) { failure.settle(.failure(problem)) }
    guard central.state == .poweredOn else { return }
    let wanted = filter.services.filter { $0.antDeviceType == nil }
    // A device that another app has connected does not advertise, and can be listed only by service.
    let deviceInformation: BluetoothUUID = 0x180A
    for service in wanted.union([deviceInformation]) {
      for device in central.retrieveConnectedPeripherals(withServices: [service.native]) {
        report(
          Advertisement(id: device.identifier.uuidString, name: device.name, services: [service]))
      }
    }
    let services =
      filter.device == nil && !wanted.isEmpty ? wanted.map(\.native) : nil
    central.scanForPeripherals(
      withServices: services, options: [CBCentralManagerScanOptionAllowDuplicatesKey: true])
  }

  func centralManager(
    _ central: CBCentralManager, didDiscover peripheral: CBPeripheral,
    advertisementData: [String: Any], rssi: NSNumber
  ) {
    let services = advertisementData[CBAdvertisementDataServiceUUIDsKey] as? [CBUUID] ?? []
    var device = Advertisement(
      id: peripheral.identifier.uuidString,
      name: advertisementData[CBAdvertisementDataLocalNameKey] as? String ?? peripheral.name,
      services: Set(services.compactMap { BluetoothUUID($0) }),
      rssi: rssi.intValue == Self.unknownRSSI ? nil : rssi.intValue)
    for (service, data) in advertisementData[CBAdvertisementDataServiceDataKey] as? [CBUUID: Data]
      ?? [:]
    {
      if let uuid = BluetoothUUID(service) { device.serviceData[uuid] = Array(data) }
    }
    report(device)
  }

  private func report(_ device: Advertisement) {
    if filter.matches(device) { found(device) }
  }
}
