import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseTestSupport

private let zwift = "00000002-19ca-4651-86e5-fa29dcdd09d1"
private let zwiftRequests = "00000003-19ca-4651-86e5-fa29dcdd09d1"
private let open = "d273f681-d548-419d-b9d1-fa0472345229"
private let di2 = "00002ac2-5348-494d-414e-4f5f424c4500"

private func decode(_ characteristic: String, _ packets: [[UInt8]]) -> [DevicePacket] {
  var decoder = DeviceDecoder(characteristic: uuid(characteristic))
  return packets.compactMap {
    decoder.decode(Packet(uuid(characteristic), bytes: $0), at: .zero, settings: DeviceSettings())
  }
}

/// `+` is a press and `-` a release.
private func story(_ events: [AthleteEvent]) -> String {
  events.compactMap { event -> String? in
    if case .pressed(let button) = event { return "+" + button }
    if case .released(let button) = event { return "-" + button }
    return nil
  }.joined(separator: " ")
}

private let stories: [(characteristic: String, packets: [String], story: String)] = [
  (open, ["01 0101 3001", "01 0100 3000"], "+shift_up +harder -shift_up -harder"),
  (open, ["01 030c", "01 0300", "01 9901", "02 5501"], "+gear_12 -gear_12 +button_153"),
  (
    zwift, ["37 0800 1001", "37 0800 1001", "37 0801 1001"], "+right_shift_upper -right_shift_upper"
  ),
  // A field that is missing is not a press.
  (zwift, ["37 1001", "23", "07 0800"], ""),
  (
    zwift, ["23 08 ffdfffff0f", "15", "23 08 feffffff0f"],
    "+right_shift_upper +left -right_shift_upper"
  ),
  (zwift, ["07 0800 1001 1801 2000 2801 3000 3801 4000 4800"], "+a +right_shift_upper"),
  (zwift, ["07 0801 1000 1801 2001 2801 3001 3801 40c701 4800"], "+up +left_paddle"),
  // The paddle rests at 10%, goes to 30%, wavers at 20% and returns.
  (
    zwift, ["23 1a04 0801 1014", "23 1a04 0801 103c", "23 1a04 0801 1028", "23 1a04 0801 1014"],
    "+right_paddle -right_paddle"
  ),
  (di2, ["05 1317f0f0"], ""),
  (di2, ["05 f017f0f0", "06 f048f0f0"], "+channel_2 -channel_2 +channel_2 -channel_2"),
  (di2, ["05 f0f0", "06 21f0", "07 32f0", "08 03f0"], "+channel_1_long -channel_1_long"),
]

@Test(arguments: stories)
func controllersGiveEachPressOnce(characteristic: String, packets: [String], expected: String) {
  #expect(story(decode(characteristic, packets.map(bytes)).flatMap(\.events)) == expected)
}

@Test func aControllersLineHasItsButtonsPaddlesAndBattery() {
  let packets = decode(zwift, ["19105e", "23 08 fdffffff0f 1a05 0800 10c801"].map(bytes))
  #expect(packets[0].buttons?.json.text == #"{"battery_percent":94}"#)
  #expect(
    packets[1].buttons?.json.text
      == #"{"buttons":["up"],"left_paddle_percent":100,"battery_percent":94}"#)
}

@Test(arguments: stories)
func damagedPacketsNeverPressAButtonThatIsDown(
  characteristic: String, packets: [String], expected: String
) {
  var random = SeededRandom(seed: 7)
  let damaged = (0..<200).map { random.damaging(bytes(packets[$0 % packets.count])) }
  var held: Set<String> = []
  for event in decode(characteristic, damaged).flatMap(\.events) {
    let before = held
    if case .pressed(let button) = event { held.insert(button) }
    if case .released(let button) = event { held.remove(button) }
    #expect(held != before)
  }
}

let modelsWithButtons = Simulator.models.filter { !Simulator.buttons(of: "demo:" + $0).isEmpty }

@Test(arguments: modelsWithButtons)
func everySimulatedButtonIsHeardOnce(model: String) async throws {
  let (clock, id) = (VirtualClock(), "demo:" + model)
  try await clock.run { () async throws in
    let simulator = Simulator(clock: clock)
    let device = FitnessDevice(id, radio: Radio(simulator.central, clock: clock))
    let events = device.athleteEvents()
    await device.start()
    try await clock.sleep(for: .seconds(2))
    #expect(await device.status.kinds == [.controller])
    #expect(await (device.status.problem != nil) == model.hasSuffix("locked"))
    // A ride that begins now must lose no press.
    _ = await device.eventsForCapture()
    let buttons = Simulator.buttons(of: id)
    for button in buttons { await simulator.press(button, device: id) }
    var heard: [String] = []
    for await case .pressed(let button) in events {
      heard.append(button)
      if button == buttons.last { break }
    }
    // The simulated OpenBikeControl's shifters also say "harder" and "easier".
    let extra = model == "controller" ? [1, 3] : []
    #expect(heard.enumerated().filter { !extra.contains($0.offset) }.map(\.element) == buttons)
    await device.stop()
  }
}

@Test(arguments: [
  ("Zwift Ride", "1.2.0", false), ("Zwift Ride", "1.3.0", true), ("Zwift Ride", "1.10", true),
  ("Zwift Play", "2.0.1", false),
])
func aZwiftControllerIsGreetedAndALockedOneSaysSo(name: String, firmware: String, isLocked: Bool)
  async throws
{
  let controller = ScriptedDevice(
    name: name, has: [zwift, zwiftRequests], reads: ["2a26": Array(firmware.utf8).hex])
  try await controller.run { device in
    #expect(controller.writes == ["526964654f6e"])
    #expect(await (device.status.problem?.contains("locked") == true) == isLocked)
  }
}

@Test func scansKnowControllersAndNeverTakeATrainerForOne() {
  func kinds(_ name: String, _ services: BluetoothUUID...) -> Set<DeviceKind> {
    Advertisement(id: "a", name: name, services: Set(services)).kinds
  }
  let elite: BluetoothUUID = "347b0001-7635-408b-8918-8ff3949ce592"
  #expect(kinds("Zwift Click", Zwift.service) == [.controller])
  #expect(kinds("Zwift Ride", 0xFC82) == [.controller])
  #expect(kinds("RDR8150", "000018ff-5348-494d-414e-4f5f424c4500") == [.controller])
  #expect(kinds("STERZO", elite) == [.controller] && kinds("SRAM Eagle", 0xFE51) == [.controller])
  #expect(kinds("Zwift Hub", Zwift.service, 0x1826) == [.trainer])
  #expect(kinds("KICKR CORE", Zwift.service).isEmpty && kinds("ARIA", elite).isEmpty)
  #expect(kinds("SRAM power meter", 0xFE51, 0x1818) == [.power])
}
