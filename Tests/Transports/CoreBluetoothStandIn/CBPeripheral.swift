#if !canImport(CoreBluetooth)
  import FoundationEssentials

  package protocol CBPeripheralDelegate: AnyObject {
    func peripheral(_ peripheral: CBPeripheral, didDiscoverServices error: (any Error)?)
    func peripheral(
      _ peripheral: CBPeripheral, didDiscoverCharacteristicsFor service: CBService,
      error: (any Error)?)
    func peripheral(
      _ peripheral: CBPeripheral, didUpdateValueFor characteristic: CBCharacteristic,
      error: (any Error)?)
    func peripheral(
      _ peripheral: CBPeripheral, didWriteValueFor characteristic: CBCharacteristic,
      error: (any Error)?)
    func peripheral(
      _ peripheral: CBPeripheral, didUpdateNotificationStateFor characteristic: CBCharacteristic,
      error: (any Error)?)
    func peripheral(_ peripheral: CBPeripheral, didModifyServices invalidatedServices: [CBService])
    func peripheralIsReady(toSendWriteWithoutResponse peripheral: CBPeripheral)
  }

  package final class CBPeripheral: NSObject {
    package let identifier: UUID
    package let name: String? = nil
    package weak var delegate: (any CBPeripheralDelegate)?
    package private(set) var services: [CBService]?
    /// There is room for one write without response at a time.
    package private(set) var canSendWriteWithoutResponse = true

    var isLinked = false
    private let server: CBPeripheralManager
    private let manager: CBCentralManager
    /// The server's view of this link.
    private lazy var central = CBCentral { [weak self, manager] event in
      manager.post { if let self, self.isLinked { event(self) } }
    }

    init(server: CBPeripheralManager, manager: CBCentralManager) {
      identifier = server.identifier
      self.server = server
      self.manager = manager
    }

    package func maximumWriteValueLength(for type: CBCharacteristicWriteType) -> Int {
      type == .withResponse ? 512 : CBCentral.payload
    }

    package func discoverServices(_ serviceUUIDs: [CBUUID]?) {
      ask { server, central in
        let uuids = server.admit(central).map(\.uuid)
        central.tell {
          $0.services = uuids.map(CBService.init)
          $0.delegate?.peripheral($0, didDiscoverServices: nil)
        }
      }
    }

    package func discoverCharacteristics(_ characteristicUUIDs: [CBUUID]?, for service: CBService) {
      ask { server, central in
        let served = server.services.first { $0.uuid == service.uuid }?.characteristics ?? []
        let copies = served.map { CBCharacteristic(uuid: $0.uuid, properties: $0.properties) }
        central.tell {
          service.characteristics = copies
          $0.delegate?.peripheral($0, didDiscoverCharacteristicsFor: service, error: nil)
        }
      }
    }

    package func readValue(for characteristic: CBCharacteristic) {
      ask { server, central in
        server.read(characteristic.uuid, for: central) { value, error in
          central.tell { $0.update(characteristic.uuid, to: value, error: error) }
        }
      }
    }

    package func writeValue(
      _ data: Data, for characteristic: CBCharacteristic, type: CBCharacteristicWriteType
    ) {
      guard data.count <= maximumWriteValueLength(for: type),
        type == .withResponse || canSendWriteWithoutResponse
      else { return manager.radio.report(misuse: "a write was dropped") }
      if type == .withoutResponse { canSendWriteWithoutResponse = false }
      ask { server, central in
        server.write(data, to: characteristic.uuid, for: central) { error in
          central.tell {
            if type == .withResponse {
              $0.delegate?.peripheral($0, didWriteValueFor: characteristic, error: error)
            } else {
              $0.canSendWriteWithoutResponse = true
              $0.delegate?.peripheralIsReady(toSendWriteWithoutResponse: $0)
            }
          }
        }
      }
    }

    package func setNotifyValue(_ enabled: Bool, for characteristic: CBCharacteristic) {
      ask { server, central in
        server.setSubscribed(enabled, to: characteristic.uuid, for: central)
        central.tell {
          $0.delegate?.peripheral($0, didUpdateNotificationStateFor: characteristic, error: nil)
        }
      }
    }

    /// A read's answer and a notification arrive alike.
    func update(_ uuid: CBUUID, to value: Data?, error: CBATTError? = nil) {
      let all = (services ?? []).flatMap { $0.characteristics ?? [] }
      guard let characteristic = all.first(where: { $0.uuid == uuid }) else { return }
      characteristic.value = value
      delegate?.peripheral(self, didUpdateValueFor: characteristic, error: error)
    }

    func invalidateServices() {
      delegate?.peripheral(self, didModifyServices: exchange(&services, with: []) ?? [])
    }

    func unlink() {
      ask { server, central in server.dismiss(central) }
      isLinked = false
    }

    private func ask(
      _ command: String = #function, _ work: @escaping (CBPeripheralManager, CBCentral) -> Void
    ) {
      guard manager.accepts(command) else { return }
      guard isLinked else { return manager.radio.report(misuse: "\(command) while not connected") }
      server.post { [server, central] in work(server, central) }
    }
  }

  package final class CBCentral: NSObject {
    /// What fits in one packet, at the smallest MTU.
    static let payload = 20

    package let identifier = UUID()
    /// Runs an event at the far end of the link, if that is still there.
    let tell: (@escaping (CBPeripheral) -> Void) -> Void
    var subscriptions: Set<CBUUID> = []

    init(tell: @escaping (@escaping (CBPeripheral) -> Void) -> Void) { self.tell = tell }
  }
#endif
