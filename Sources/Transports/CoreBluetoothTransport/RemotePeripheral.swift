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

/// One link, on a manager of its own. It turns each callback into the end of a wait.
///
/// `@unchecked Sendable`: its variables are used only on `queue`, where CoreBluetooth also calls back.
final class RemotePeripheral: NSObject, @unchecked Sendable {
  enum Request: Equatable {
    case read
    case write([UInt8])
    /// A write without response.
    case send([UInt8])
    case notify(Bool)
  }

  let inbox = LinkInbox()
  private let queue = DispatchQueue(label: "RemotePeripheral")
  private let device: Advertisement
  private let requests = SerialQueue()
  private let connected = Promise<Void>()
  private let discovered = Promise<AttributeTable>()
  private var manager: CBCentralManager?
  /// CoreBluetooth drops the link of a peripheral that nobody retains.
  private var peripheral: CBPeripheral?
  private var characteristics: [BluetoothUUID: CBCharacteristic] = [:]
  private var servicesLeft = 0
  private var pending: (request: Request, uuid: BluetoothUUID, answer: Promise<[UInt8]>)?

  init(_ device: Advertisement) { self.device = device }

  /// CoreBluetooth itself would wait for ever.
  func connect() async throws {
    queue.sync { manager = .quiet(delegate: self, queue: queue) }
    try await connected.value(within: .seconds(45), for: "link to \(device.name ?? device.id)")
  }

  func discover() async throws -> AttributeTable {
    queue.async { self.peripheral?.discoverServices(nil) }
    return try await discovered.value(within: .seconds(60), for: "list of services")
  }

  @discardableResult
  func perform(_ request: Request, on uuid: BluetoothUUID) async throws -> [UInt8] {
    try await requests.run { [self] in
      let answer = Promise<[UInt8]>()
      queue.async {
        self.pending = (request, uuid, answer)
        self.start()
      }
      return try await answer.value(within: .seconds(10))
    }
  }

  func close() { queue.sync { end(.disconnected) } }

  private func start() {
    guard let pending else { return }
    guard let peripheral, let characteristic = characteristics[pending.uuid] else {
      return finish(.failure(BluetoothError.disconnected))
    }
    switch pending.request {
    case .read: peripheral.readValue(for: characteristic)
    case .write(let bytes):
      peripheral.writeValue(Data(bytes), for: characteristic, type: .withResponse)
    case .notify(let isOn): peripheral.setNotifyValue(isOn, for: characteristic)
    case .send(let bytes)
    where bytes.count > peripheral.maximumWriteValueLength(for: .withoutResponse):
      finish(.failure(BluetoothError.refused(.invalidLength)))
    case .send(let bytes):
      guard peripheral.canSendWriteWithoutResponse else { return }
      peripheral.writeValue(Data(bytes), for: characteristic, type: .withoutResponse)
      finish(.success([]))
    }
  }

  private func finish(_ result: Result<[UInt8], any Error>) {
    pending.take()?.answer.settle(result)
  }

  private func finish(_ characteristic: CBCharacteristic, error: (any Error)?) {
    guard pending?.uuid == BluetoothUUID(characteristic.uuid) else { return }
    finish(
      error.map { .failure(BluetoothError(native: $0)) }
        ?? .success(Array(characteristic.value ?? Data())))
  }

  private func end(_ reason: BluetoothError) {
    inbox.close()
    if let peripheral = peripheral.take(), manager?.state == .poweredOn {
      manager?.cancelPeripheralConnection(peripheral)
    }
    connected.settle(.failure(reason))
    discovered.settle(.failure(reason))
    finish(.failure(BluetoothError.disconnected))
  }

  private func fail(_ error: (any Error)?) {
    end(
      .connectionFailed(
        device: device.name ?? device.id, reason: error.map { "\($0)" } ?? "the link dropped"))
  }
}

extension RemotePeripheral: CBCentralManagerDelegate {
  func centralManagerDidUpdateState(_ central: CBCentralManager) {
    if let problem = BluetoothError(central.state) { return end(problem) }
    guard central.state == .poweredOn, peripheral == nil, !inbox.isClosed else { return }
    let identifiers = UUID(uuidString: device.id).map { [$0] } ?? []
    guard let known = central.retrievePeripherals(withIdentifiers: identifiers).first else {
      return end(.notFound(device.name ?? device.id))
    }
    peripheral = known
    known.delegate = self
    central.connect(known, options: nil)
  }

  func centralManager(_ central: CBCentralManager, didConnect peripheral: CBPeripheral) {
    connected.settle(.success(()))
  }

  func centralManager(
    _ central: CBCentralManager, didFailToConnect peripheral: CBPeripheral, error: (any Error)?
  ) {
    fail(error)
  }

  func centralManager(
    _ central: CBCentralManager, didDisconnectPeripheral peripheral: CBPeripheral,
    error: (any Error)?
  ) {
    fail(error)
  }
}

extension RemotePeripheral: CBPeripheralDelegate {
  func peripheral(_ peripheral: CBPeripheral, didDiscoverServices error: (any Error)?) {
    guard error == nil, !inbox.isClosed, let services = peripheral.services, !services.isEmpty
    else {
      return fail(error)
    }
    servicesLeft = services.count
    for service in services { peripheral.discoverCharacteristics(nil, for: service) }
  }

  func peripheral(
    _ peripheral: CBPeripheral, didDiscoverCharacteristicsFor service: CBService,
    error: (any Error)?
  ) {
    guard error == nil else { return fail(error) }
    for characteristic in service.characteristics ?? [] {
      guard let uuid = BluetoothUUID(characteristic.uuid), characteristics[uuid] == nil else {
        continue
      }
      characteristics[uuid] = characteristic
    }
    servicesLeft -= 1
    guard servicesLeft == 0 else { return }
    let services = (peripheral.services ?? []).compactMap { BluetoothUUID($0.uuid) }
    // CoreBluetooth's property bits are those of the specification.
    let access = characteristics.mapValues {
      Access(rawValue: UInt8(truncatingIfNeeded: $0.properties.rawValue))
    }
    discovered.settle(.success(AttributeTable(services: Set(services), characteristics: access)))
  }

  /// A notification looks just like a read's answer, so the first value after a read counts as that.
  func peripheral(
    _ peripheral: CBPeripheral, didUpdateValueFor characteristic: CBCharacteristic,
    error: (any Error)?
  ) {
    guard let uuid = BluetoothUUID(characteristic.uuid) else { return }
    if pending?.request == .read, pending?.uuid == uuid {
      finish(characteristic, error: error)
    } else if error == nil, let value = characteristic.value {
      inbox.deliver(Packet(uuid, bytes: Array(value)))
    }
  }

  func peripheral(
    _ peripheral: CBPeripheral, didWriteValueFor characteristic: CBCharacteristic,
    error: (any Error)?
  ) {
    if case .write = pending?.request { finish(characteristic, error: error) }
  }

  func peripheral(
    _ peripheral: CBPeripheral, didUpdateNotificationStateFor characteristic: CBCharacteristic,
    error: (any Error)?
  ) {
    if case .notify = pending?.request { finish(characteristic, error: error) }
  }

  func peripheralIsReady(toSendWriteWithoutResponse peripheral: CBPeripheral) {
    if case .send = pending?.request { start() }
  }

  /// A new link will list the services anew.
  func peripheral(_ peripheral: CBPeripheral, didModifyServices invalidatedServices: [CBService]) {
    if !invalidatedServices.isEmpty { end(.disconnected) }
  }
}
