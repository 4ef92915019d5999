import BLECore
import Testing
import WatthouseDBus
import WatthouseTestSupport

@testable import BlueZTransport

/// What real BlueZ cannot be made to do in the virtual radio. The rest is in Tests/Radio.
struct BlueZTests {
  /// A BlueZ with these adapters, on or off, that cannot advertise.
  @BusActor private func serve(_ adapters: [String: Bool], on bus: PrivateBus) async throws {
    let objects = adapters.map { name, isOn in
      let adapter = DBusValue.entry(.string(BlueZ.adapter), .properties(["Powered": .bool(isOn)]))
      return DBusValue.entry(.path("/org/bluez/\(name)"), .array(of: "{sa{sv}}", [adapter]))
    }
    try await bus.serve(BlueZ.name) {
      $0.member == "GetManagedObjects" ? [.array(of: "{oa{sa{sv}}}", objects)] : []
    }
  }

  private static let unusable: [([String: Bool]?, String?, String)] = [
    (nil, nil, "sudo systemctl start bluetooth"),
    ([:], nil, "there is no Bluetooth adapter"),
    (["hci0": false], nil, "hci0 is off: run \"bluetoothctl power on\""),
    (["hci0": true, "hci1": false], "hci1", "hci1 is off"),
    (["hci0": true], "hci7", "there is no adapter hci7: plug it in, or choose hci0"),
    (["hci0": false, "hci1": true], nil, "hci1 cannot advertise: use an adapter"),
  ]

  @Test(arguments: unusable)
  func saysWhyItCannotServe(adapters: [String: Bool]?, wanted: String?, message: String)
    async throws
  {
    try await PrivateBus.run { bus in
      if let adapters { try await serve(adapters, on: bus) }
      let peripheral = BlueZPeripheral(choice: .init(adapter: wanted, bus: bus.address))
      let error = await errorThrown(BluetoothError.self) {
        try await peripheral.serve(as: "Test")
      }
      #expect(error?.description.contains(message) == true)
    }
  }

  private static let states: [([String: Bool]?, RadioState)] = [
    (nil, .missing), ([:], .missing), (["hci0": false], .off),
    (["hci0": false, "hci1": true], .ready),
  ]

  @Test(arguments: states)
  func tellsItsState(adapters: [String: Bool]?, state: RadioState) async throws {
    try await PrivateBus.run { bus in
      if let adapters { try await serve(adapters, on: bus) }
      #expect(await Radio(BlueZCentral(choice: .init(bus: bus.address))).state() == state)
    }
  }

  @Test func tellsThatTheUserIsNotAuthorised() async throws {
    try await PrivateBus.run { bus in
      try await bus.serve(BlueZ.name) { _ in throw DBusError.standard("AccessDenied", "Rejected") }
      #expect(await BlueZCentral(choice: .init(bus: bus.address)).state() == .notAuthorised)
    }
  }

  @Test func saysThatThereIsNoBus() async throws {
    try await PrivateBus.run { bus in
      let central = BlueZCentral(choice: .init(bus: bus.address + "-absent"))
      let error = await errorThrown(BluetoothError.self) {
        try await central.scan(ScanFilter()) { _ in }
      }
      #expect(error?.description.contains("install the packages dbus and bluez") == true)
    }
  }

  private static let errors: [(String, String, BluetoothError)] = [
    ("Failed", "Operation failed with ATT error: 0xfe", .refused(.procedureInProgress)),
    ("Failed", "Not connected", .disconnected),
    ("NotPermitted", "Write not permitted", .refused(.writeNotPermitted)),
    ("InvalidArguments", "Invalid Length", .refused(.invalidLength)),
    (
      "Failed", "le-connection-abort-by-local",
      .failed("BlueZ reports: le-connection-abort-by-local")
    ),
  ]

  @Test(arguments: errors)
  func translatesErrors(kind: String, message: String, wanted: BluetoothError) {
    #expect(BluetoothError(DBusError("org.bluez.Error.\(kind)", message)) == wanted)
  }

  @Test(arguments: [
    ("# ReverseServiceDiscovery = false", true), ("", true),
    ("[GATT]\nReverseServiceDiscovery = false", true),
    ("ReverseServiceDiscovery = true", true),
    ("Name = Pi\r\n  ReverseServiceDiscovery=false \r\n[GATT]", false),
  ])
  func knowsWhetherAnIPhoneIsAskedToPair(lines: String, isAsked: Bool) {
    let problem = BlueZSettings(text: "[General]\n" + lines).pairingProblem
    #expect((problem ?? "").contains("ReverseServiceDiscovery = false") == isAsked)
  }

  @Test(arguments: [
    ("random", "5D:1A", true), ("random", "C2:1A", false), ("public", "5D:1A", false),
  ])
  func knowsAnAddressThatChanges(type: String, address: String, isPrivate: Bool) {
    let device = Advertisement(device: [
      "Address": .string(address + ":00:5E:77:03"), "AddressType": .string(type),
    ])
    #expect(device?.hasPrivateAddress == isPrivate)
  }

  @Test func advertisesOnlyWhatFits() {
    let long: [BluetoothUUID] = [
      "ce060000-43e5-11e4-916c-0800200c9a66", "6e40fec1-b5a3-f393-e0a9-e50e24dcca9e",
    ]
    let short: [BluetoothUUID] = [0x1826, 0x1818, 0x1816, 0x180D, 0x180F]
    #expect(ApplicationObjects.fitting(long + short) == [long[0]] + short.prefix(4))
  }

  /// Each inner list is a burst on a busy machine, a second after the last.
  private static let bursts: [([[UInt8]], [UInt8])] = [
    ([[1], [1], [1], [2]], [1, 1, 1, 2]),
    ([[7, 7], [7, 7], [7, 7], [7, 7]], [7, 7, 7, 7, 7, 7, 7, 7]),
    ([[0, 0, 0, 0, 0, 0, 0, 0]], [0, 0, 0, 0, 0, 0, 0, 0]),
    ([[1, 1], [2], [3, 3], [4], [5, 5]], [1, 1, 2, 3, 3, 4, 5, 5]),
    ([[1, 1], [2, 2], [3, 3], [3, 3], [4, 4, 5, 5]], [1, 1, 2, 2, 3, 3, 4, 5]),
    ([[1, 1], [2, 2], [3, 3], [4], [5, 5]], [1, 1, 2, 2, 3, 4, 5, 5]),
  ]

  @Test(arguments: bursts)
  func dropsDuplicatesOnlyWhileEveryValueHasOne(bursts: [[UInt8]], wanted: [UInt8]) {
    var (filter, passed) = (EchoFilter(), [[UInt8]]())
    for (second, burst) in bursts.enumerated() {
      for (index, value) in burst.enumerated() {
        passed += filter.receive([value], at: .seconds(second) + .milliseconds(100 * index))
      }
    }
    #expect(passed.flatMap { $0 } == wanted)
  }

  @Test func keepsNotificationsThatComeDuringARead() {
    var filter = EchoFilter()
    filter.beginRead()
    let early = [[1], [9], [2]].flatMap { filter.receive($0, at: .zero) }
    #expect(early.isEmpty)
    #expect(filter.endRead([9]) == [[1], [2]])
  }
}
