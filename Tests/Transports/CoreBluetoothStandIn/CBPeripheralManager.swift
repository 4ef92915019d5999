#if !canImport(CoreBluetooth)
  import Dispatch
  import FoundationEssentials

  package protocol CBPeripheralManagerDelegate: AnyObject {
    func peripheralManagerDidUpdateState(_ peripheral: CBPeripheralManager)
    func peripheralManager(
      _ peripheral: CBPeripheralManager, didAdd service: CBService, error: (any Error)?)
    func peripheralManagerDidStartAdvertising(
      _ peripheral: CBPeripheralManager, error: (any Error)?)
    func peripheralManager(_ peripheral: CBPeripheralManager, didReceiveRead request: CBATTRequest)
    func peripheralManager(
      _ peripheral: CBPeripheralManager, didReceiveWrite requests: [CBATTRequest])
    func peripheralManager(
      _ peripheral: CBPeripheralManager, central: CBCentral,
      didSubscribeTo characteristic: CBCharacteristic)
    func peripheralManager(
      _ peripheral: CBPeripheralManager, central: CBCentral,
      didUnsubscribeFrom characteristic: CBCharacteristic)
    func peripheralManagerIsReady(toUpdateSubscribers peripheral: CBPeripheralManager)
  }

  package final class CBPeripheralManager: CBManager {
    package weak var delegate: (any CBPeripheralManagerDelegate)?

    let identifier = UUID()
    private(set) var services: [CBMutableService] = []
    private var advertisement: [String: Any]?
    private var centrals: [CBCentral] = []
    /// The transmit queue holds one value.
    private var isBusy = false
    private var owesReadiness = false

    package init(delegate: (any CBPeripheralManagerDelegate)?, queue: DispatchQueue?) {
      self.delegate = delegate
      super.init(queue: queue)
      radio.join(self)
    }

    package func add(_ service: CBMutableService) {
      guard accepts() else { return }
      // Apple's raises an exception for each of these.
      precondition(!services.contains { $0 === service }, "a service cannot be added twice")
      for case let member as CBMutableCharacteristic in service.characteristics ?? [] {
        let isReadOnly = member.properties.rawValue == 0x02 && member.permissions == .readable
        precondition(member.value == nil || isReadOnly, "a cached value must be read-only")
      }
      post {
        self.services.append(service)
        self.delegate?.peripheralManager(self, didAdd: service, error: nil)
      }
    }

    package func removeAllServices() {
      guard accepts() else { return }
      services = []
      for central in centrals { central.tell { $0.invalidateServices() } }
    }

    package func startAdvertising(_ advertisementData: [String: Any]?) {
      guard accepts() else { return }
      let allowed = [CBAdvertisementDataLocalNameKey, CBAdvertisementDataServiceUUIDsKey]
      if advertisementData?.keys.allSatisfy(allowed.contains) == false {
        radio.report(misuse: "only a name and services can be advertised")
      }
      advertisement = advertisementData ?? [:]
      post { self.delegate?.peripheralManagerDidStartAdvertising(self, error: nil) }
      for listener in radio.managers(CBCentralManager.self) { advertise(to: listener) }
    }

    package func stopAdvertising() {
      if accepts() { advertisement = nil }
    }

    package func respond(to request: CBATTRequest, withResult result: CBATTError.Code) {
      guard accepts() else { return }
      guard let answer = request.onResponse.take() else {
        return radio.report(misuse: "a response to a request that expects none")
      }
      answer(result)
    }

    package func updateValue(
      _ value: Data, for characteristic: CBMutableCharacteristic, onSubscribedCentrals: [CBCentral]?
    ) -> Bool {
      guard accepts(), !isBusy else {
        owesReadiness = true
        return false
      }
      isBusy = true
      for central in centrals where central.subscriptions.contains(characteristic.uuid) {
        central.tell { $0.update(characteristic.uuid, to: value.prefix(CBCentral.payload)) }
      }
      post {
        self.isBusy = false
        if exchange(&self.owesReadiness, with: false) {
          self.delegate?.peripheralManagerIsReady(toUpdateSubscribers: self)
        }
      }
      return true
    }

    /// Without power, the services and the advertisement are forgotten.
    override func enter(_ state: CBManagerState) {
      super.enter(state)
      if state != .poweredOn { (services, advertisement, centrals) = ([], nil, []) }
      delegate?.peripheralManagerDidUpdateState(self)
    }
  }

  /// What the far end of a link asks.
  extension CBPeripheralManager {
    func advertise(to listener: CBCentralManager) {
      if let advertisement { listener.post { listener.hear(advertisement, from: self) } }
    }

    func admit(_ central: CBCentral) -> [CBMutableService] {
      centrals.append(central)
      return services
    }

    /// A server hears of a link's end only as the end of its subscriptions.
    func dismiss(_ central: CBCentral) {
      for uuid in central.subscriptions { setSubscribed(false, to: uuid, for: central) }
      centrals.removeAll { $0 === central }
    }

    func setSubscribed(_ isOn: Bool, to uuid: CBUUID, for central: CBCentral) {
      guard let characteristic = find(uuid) else { return }
      if isOn, central.subscriptions.insert(uuid).inserted {
        delegate?.peripheralManager(self, central: central, didSubscribeTo: characteristic)
      } else if !isOn, central.subscriptions.remove(uuid) != nil {
        delegate?.peripheralManager(self, central: central, didUnsubscribeFrom: characteristic)
      }
    }

    /// A long value takes a request for each packet, with rising offsets.
    func read(
      _ uuid: CBUUID, for central: CBCentral, after start: Data = Data(),
      done: @escaping (Data?, CBATTError?) -> Void
    ) {
      guard let characteristic = find(uuid), characteristic.permissions.contains(.readable) else {
        return done(nil, CBATTError(code: .readNotPermitted))
      }
      let request = CBATTRequest(
        central: central, characteristic: characteristic, offset: start.count)
      request.onResponse = { [unowned request] result in
        guard result == .success else { return done(nil, CBATTError(code: result)) }
        let part = (request.value ?? Data()).prefix(CBCentral.payload)
        guard part.count == CBCentral.payload else { return done(start + part, nil) }
        self.read(uuid, for: central, after: start + part, done: done)
      }
      delegate?.peripheralManager(self, didReceiveRead: request)
    }

    /// A long value arrives as several requests at once. Only the first is to be answered.
    func write(
      _ value: Data, to uuid: CBUUID, for central: CBCentral, done: @escaping (CBATTError?) -> Void
    ) {
      guard let characteristic = find(uuid), characteristic.permissions.contains(.writeable) else {
        return done(CBATTError(code: .writeNotPermitted))
      }
      let requests = stride(from: 0, to: max(value.count, 1), by: CBCentral.payload).map { offset in
        let part = Data(value.dropFirst(offset).prefix(CBCentral.payload))
        return CBATTRequest(
          central: central, characteristic: characteristic, offset: offset, value: part)
      }
      requests[0].onResponse = { done($0 == .success ? nil : CBATTError(code: $0)) }
      delegate?.peripheralManager(self, didReceiveWrite: requests)
    }

    private func find(_ uuid: CBUUID) -> CBMutableCharacteristic? {
      services.flatMap { $0.characteristics ?? [] }.first { $0.uuid == uuid }
        as? CBMutableCharacteristic
    }
  }
#endif
