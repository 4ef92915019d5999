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

/// One server, on a manager of its own.
///
/// `@unchecked Sendable`: its variables are used only on `queue`, where CoreBluetooth also calls back.
final class ServerHost: NSObject, @unchecked Sendable {
  /// How many notifications wait for room in the system's queue before the oldest is dropped.
  private static let backlogLimit = 1024

  private let queue = DispatchQueue(label: "ServerHost")
  private let server: GATTServer
  /// Keeps requests in order, and a control point's answer behind the response to its write.
  private let answers = SerialQueue()
  private let started = Promise<Void>()
  private var manager: CBPeripheralManager?
  private var characteristics: [BluetoothUUID: CBMutableCharacteristic] = [:]
  private var servicesLeft = 0
  private var subscriptionCounts: [UUID: Int] = [:]
  /// The value that each client is reading, so that a long one is never torn.
  private let reads = Locked<[UUID: Packet]>([:])
  private var backlog: [Packet] = []

  init(_ server: GATTServer) { self.server = server }

  func run(onAir: () -> Void) async throws {
    let packets = server.notifications()
    queue.sync { manager = CBPeripheralManager(delegate: self, queue: queue) }
    defer { queue.sync { withdraw() } }
    do { try await started.value() } catch is CancellationError { return }
    onAir()
    for await packet in packets {
      try? await answers.run { self.queue.async { self.send(packet) } }
    }
  }

  private func withdraw() {
    guard let manager = manager.take() else { return }
    manager.delegate = nil
    guard manager.state == .poweredOn else { return }
    manager.stopAdvertising()
    manager.removeAllServices()
  }

  private func send(_ packet: Packet) {
    guard !subscriptionCounts.isEmpty else { return }
    backlog = backlog.suffix(Self.backlogLimit - 1) + [packet]
    if backlog.count == 1 { flush() }
  }

  private func flush() {
    while let packet = backlog.first, let characteristic = characteristics[packet.characteristic],
      manager?.updateValue(Data(packet.bytes), for: characteristic, onSubscribedCentrals: nil)
        == true
    {
      backlog.removeFirst()
    }
  }

  private func dismiss(_ client: UUID) {
    subscriptionCounts[client] = nil
    reads.withLock { $0[client] = nil }
    answers.enqueue { await self.server.clientDisconnected(client.uuidString) }
  }

  /// Responds with what the work gives: a value for a read, `nil` for a write, or its refusal.
  private func answer(
    _ request: CBATTRequest, _ work: @escaping @Sendable () async throws -> [UInt8]?
  ) {
    nonisolated(unsafe) let request = request
    answers.enqueue { [self] in
      let (value, code): ([UInt8]?, UInt8)
      do { (value, code) = (try await work(), 0) } catch {
        (value, code) = (nil, (error as? ATTError ?? .unlikely).code)
      }
      queue.sync {
        guard let manager, manager.state == .poweredOn else { return }
        if let value { request.value = Data(value) }
        manager.respond(
          to: request, withResult: CBATTError.Code(rawValue: Int(code)) ?? .unlikelyError)
      }
    }
  }

  private func native(_ service: GATTServer.Service) -> CBMutableService {
    let native = CBMutableService(type: service.uuid.native, primary: true)
    native.characteristics = service.characteristics.sorted { $0.key < $1.key }.map {
      uuid, access in
      var permissions: CBAttributePermissions = access.contains(.read) ? .readable : []
      if access.isWritable { permissions.insert(.writeable) }
      let characteristic = CBMutableCharacteristic(
        type: uuid.native, properties: CBCharacteristicProperties(rawValue: UInt(access.rawValue)),
        value: nil, permissions: permissions)
      characteristics[uuid] = characteristic
      return characteristic
    }
    return native
  }

  private func advertiseOnceComplete() {
    guard servicesLeft == 0, manager?.state == .poweredOn else { return }
    manager?.startAdvertising([
      CBAdvertisementDataLocalNameKey: server.name,
      CBAdvertisementDataServiceUUIDsKey: server.advertised.map(\.native),
    ])
  }
}

extension ServerHost: CBPeripheralManagerDelegate {
  func peripheralManagerDidUpdateState(_ peripheral: CBPeripheralManager) {
    if let problem = BluetoothError(peripheral.state) { started.settle(.failure(problem)) }
    backlog = []
    for client in subscriptionCounts.keys { dismiss(client) }
    guard peripheral.state == .poweredOn else { return }
    peripheral.removeAllServices()
    servicesLeft = server.services.count
    for service in server.services { peripheral.add(native(service)) }
    advertiseOnceComplete()
  }

  func peripheralManager(
    _ peripheral: CBPeripheralManager, didAdd service: CBService, error: (any Error)?
  ) {
    if let error { return started.settle(.failure(BluetoothError(native: error))) }
    servicesLeft -= 1
    advertiseOnceComplete()
  }

  func peripheralManagerDidStartAdvertising(_ peripheral: CBPeripheralManager, error: (any Error)?)
  {
    started.settle(error.map { .failure(BluetoothError(native: $0)) } ?? .success(()))
  }

  func peripheralManager(_ peripheral: CBPeripheralManager, didReceiveRead request: CBATTRequest) {
    let (uuid, client, offset) = (
      BluetoothUUID(request.characteristic.uuid), request.central.identifier, request.offset
    )
    answer(request) { [server, reads] in
      guard let uuid else { throw ATTError.readNotPermitted }
      let earlier = reads.withLock {
        offset > 0 && $0[client]?.characteristic == uuid ? $0[client] : nil
      }
      let value = if let earlier { earlier.bytes } else { try await server.read(uuid) }
      reads.withLock { $0[client] = Packet(uuid, bytes: value) }
      guard offset <= value.count else { throw ATTError.invalidOffset }
      return Array(value[offset...])
    }
  }

  /// The requests are the parts of one or more values. One response, to the first, covers them all.
  func peripheralManager(
    _ peripheral: CBPeripheralManager, didReceiveWrite requests: [CBATTRequest]
  ) {
    guard let first = requests.first else { return }
    let client = first.central.identifier.uuidString
    let parts = requests.map {
      (BluetoothUUID($0.characteristic.uuid), $0.offset, Array($0.value ?? Data()))
    }
    answer(first) { [server] in
      var values: [(uuid: BluetoothUUID, bytes: [UInt8])] = []
      for case (let uuid?, let offset, let bytes) in parts {
        if offset == 0 { values.append((uuid, [])) }
        guard values.last?.uuid == uuid, values.last?.bytes.count == offset else {
          throw ATTError.invalidOffset
        }
        values[values.count - 1].bytes += bytes
      }
      for value in values { try await server.write(value.bytes, to: value.uuid, from: client) }
      return nil
    }
  }

  func peripheralManager(
    _ peripheral: CBPeripheralManager, central: CBCentral,
    didSubscribeTo characteristic: CBCharacteristic
  ) {
    subscriptionCounts[central.identifier, default: 0] += 1
  }

  func peripheralManager(
    _ peripheral: CBPeripheralManager, central: CBCentral,
    didUnsubscribeFrom characteristic: CBCharacteristic
  ) {
    subscriptionCounts[central.identifier]? -= 1
    if subscriptionCounts[central.identifier] == 0 { dismiss(central.identifier) }
  }

  func peripheralManagerIsReady(toUpdateSubscribers peripheral: CBPeripheralManager) { flush() }
}
