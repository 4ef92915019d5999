#if !canImport(CoreBluetooth)
  import Dispatch
  import FoundationEssentials

  package protocol CBCentralManagerDelegate: AnyObject {
    func centralManagerDidUpdateState(_ central: CBCentralManager)
    func centralManager(
      _ central: CBCentralManager, didDiscover peripheral: CBPeripheral,
      advertisementData: [String: Any], rssi: NSNumber)
    func centralManager(_ central: CBCentralManager, didConnect peripheral: CBPeripheral)
    func centralManager(
      _ central: CBCentralManager, didFailToConnect peripheral: CBPeripheral, error: (any Error)?)
    func centralManager(
      _ central: CBCentralManager, didDisconnectPeripheral peripheral: CBPeripheral,
      error: (any Error)?)
  }

  /// These methods are optional.
  extension CBCentralManagerDelegate {
    package func centralManager(
      _: CBCentralManager, didDiscover _: CBPeripheral, advertisementData _: [String: Any],
      rssi _: NSNumber
    ) {}
    package func centralManager(_: CBCentralManager, didConnect _: CBPeripheral) {}
    package func centralManager(
      _: CBCentralManager, didFailToConnect _: CBPeripheral, error _: (any Error)?
    ) {}
    package func centralManager(
      _: CBCentralManager, didDisconnectPeripheral _: CBPeripheral, error _: (any Error)?
    ) {}
  }

  package final class CBCentralManager: CBManager {
    package weak var delegate: (any CBCentralManagerDelegate)?
    package private(set) var isScanning = false
    private var wanted: [CBUUID]?

    package init(
      delegate: (any CBCentralManagerDelegate)?, queue: DispatchQueue?,
      options: [String: Any]? = nil
    ) {
      self.delegate = delegate
      super.init(queue: queue)
      radio.join(self)
    }

    package func scanForPeripherals(
      withServices serviceUUIDs: [CBUUID]?, options: [String: Any]? = nil
    ) {
      guard accepts() else { return }
      (isScanning, wanted) = (true, serviceUUIDs)
      for server in radio.managers(CBPeripheralManager.self) {
        server.post { server.advertise(to: self) }
      }
    }

    package func stopScan() {
      if accepts() { isScanning = false }
    }

    package func retrievePeripherals(withIdentifiers identifiers: [UUID]) -> [CBPeripheral] {
      guard accepts() else { return [] }
      return radio.managers(CBPeripheralManager.self).filter { identifiers.contains($0.identifier) }
        .map { CBPeripheral(server: $0, manager: self) }
    }

    /// A stand-in device advertises while it is connected, so a scan finds it anyway.
    package func retrieveConnectedPeripherals(withServices serviceUUIDs: [CBUUID]) -> [CBPeripheral]
    {
      _ = accepts()
      return []
    }

    /// The manager does not retain the peripheral: if the caller does not, the attempt is dropped.
    /// Nor does it ever time out.
    package func connect(_ peripheral: CBPeripheral, options: [String: Any]? = nil) {
      guard accepts() else { return }
      peripheral.isLinked = true
      post { [weak peripheral] in
        guard let peripheral else {
          return self.radio.report(misuse: "the peripheral was not retained")
        }
        if peripheral.isLinked { self.delegate?.centralManager(self, didConnect: peripheral) }
      }
    }

    package func cancelPeripheralConnection(_ peripheral: CBPeripheral) {
      guard accepts(), peripheral.isLinked else { return }
      peripheral.unlink()
      post { self.delegate?.centralManager(self, didDisconnectPeripheral: peripheral, error: nil) }
    }

    /// Links end with the power, and no other callback says so.
    override func enter(_ state: CBManagerState) {
      super.enter(state)
      if state != .poweredOn { isScanning = false }
      delegate?.centralManagerDidUpdateState(self)
    }

    func hear(_ data: [String: Any], from server: CBPeripheralManager) {
      let services = data[CBAdvertisementDataServiceUUIDsKey] as? [CBUUID] ?? []
      guard isScanning, wanted?.contains(where: services.contains) ?? true else { return }
      delegate?.centralManager(
        self, didDiscover: CBPeripheral(server: server, manager: self), advertisementData: data,
        rssi: NSNumber(value: -50))
    }
  }
#endif
