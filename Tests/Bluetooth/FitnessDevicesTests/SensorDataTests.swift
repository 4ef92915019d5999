import BLECore
import FitnessDevices
import FitnessUnits
import Testing
import WatthouseBasics
import WatthouseTestSupport

private let counters = [
  Feed(
    "the first packet is only a baseline", "2a5b",
    Step(0, "0312010000551c6f004819", "speed_mps=- cadence_rpm=- power_w=- wheel_revolutions=274"),
    Step(0.85, "0313010000d81e7000b91d", "speed_mps=3.352 cadence_rpm=54.04 distance_m=2.11")),
  Feed(
    "counts and ticks wrap", "2a5b",
    Step(0, "03 ffffffff 00fe ffff 00fe"),
    Step(1, "03 01000000 0002 0000 0002", "speed_mps=4.21 cadence_rpm=60")),
  Feed(
    "a repeated event holds the cadence, and after 3 s it is 0", "2a63",
    Step(0, "200000000100000b"), Step(1, "20002d000200b812", "cadence_rpm=31.09"),
    Step(3.9, "20002d000200b812", "cadence_rpm=31.09"), Step(4, "20002d000200b812", "cadence_rpm=0")
  ),
  Feed(
    "packets in a burst go by their ticks", "2a63",
    Step(0, "2c008b00dd66060cb24a"), Step(0.002, "2c008d00ca69070cdd4e", "cadence_rpm=57.58")),
  Feed(
    "a count that rises while the ticks stand still gives no value", "2a5b",
    Step(0, "0201000004"), Step(1, "0202000004", "cadence_rpm=-"),
    Step(2, "020300000c", "cadence_rpm=60")),
  Feed(
    "a packet without the crank keeps its baseline", "2a5b",
    Step(0, "03d9000000770c01000098"), Step(0.5, "01db0000001812", "speed_mps=2.992"),
    Step(1, "03dc000000911403004e9f", "cadence_rpm=65.71")),
  Feed(
    "a crank count that stays 0 is no cadence", "2a5b",
    Step(0, "03 01000000 0004 0000 0000"), Step(2, "03 05000000 000c 0000 0000"),
    Step(4, "03 09000000 0014 0000 0000", "speed_mps=4.21 cadence_rpm=-")),
  Feed(
    "a sensor that is found standing still reads 0", "2a5b",
    Step(0, "0205000004"), Step(3, "0205000004", "cadence_rpm=0")),
  Feed(
    "a count that jumps back is a new baseline", "2a5b",
    Step(0, "01 e8030000 0004"), Step(1, "01 ec030000 0008", "speed_mps=8.42 distance_m=8.42"),
    Step(2, "01 00000000 000c", "speed_mps=8.42 distance_m=8.42"),
    Step(3, "01 02000000 0010", "speed_mps=4.21 distance_m=12.63")),
  Feed(
    "a silence longer than the ticks' wrap is a new baseline", "2a5b",
    Step(0, "0201000004"), Step(1, "0202000008"), Step(70, "020400000c", "cadence_rpm=-")),
  Feed(
    "the first turn after a long stop has no known time", "2a5b",
    Step(0, "0201000004"), Step(40, "0201000004"), Step(64.5, "0202000006", "cadence_rpm=0"),
    Step(65.5, "020300000a", "cadence_rpm=60")),
  Feed(
    "a power meter's wheel ticks are 1/2048 s", "2a63",
    Step(0, "1000 6400 01000000 0000"),
    Step(1, "1000 6400 05000000 0008", "speed_mps=8.42 power_w=100 power_estimated=-")),
  Feed(
    "ANT+ pages that repeat and then jump never read 0", "ant:121",
    Step(0, "0000 0100 0000 0100"), Step(1, "0004 0200 0004 0500", "cadence_rpm=60 speed_mps=8.42"),
    Step(2, "0004 0200 0004 0500", "cadence_rpm=60"),
    Step(3, "000c 0400 000c 0d00", "speed_mps=8.42")),
  Feed(
    "an ANT+ cadence sensor", "ant:122",
    Step(0, "00ffffff 0000 0100"), Step(1, "80ffffff 0003 0200", "cadence_rpm=80 speed_mps=-")),
  // Kinetic gives 258 W for 20 mph, which is 8.9408 m/s.
  Feed(
    "a speed sensor's power is estimated, and marked", "ant:123",
    Step(0, "00ffffff 0000 0100"),
    Step(1, "00ffffff 0004 0500", "power_w=258.2 power_estimated=true"),
    Step(4, "00ffffff 0004 0500", "power_w=0")
  ).with { $0.wheelCircumference = Distance(metres: 8.9408 / 4) },
  Feed(
    "with no curve there is no power", "2a5b",
    Step(0, "01 01000000 0000"), Step(1, "01 05000000 0004", "speed_mps=8.42 power_w=-")
  ).with { $0.trainerCurve = nil },
]

private let power = [
  Feed("the balance", "2a63", Step(0, "2f0021000eb4040e00d91d", "pedal_balance_percent=7")),
  Feed("a balance over 200 is unknown", "2a63", Step(0, "01002100ff", "pedal_balance_percent=-")),
  Feed("one pedal's power is doubled", "2a63", Step(0, "20001100156ec336", "power_w=34"))
    .with { $0.doublesPower = true },
  Feed("a trainer's power is never doubled", "2ad2", Step(0, "41006400", "power_w=100"))
    .with { $0.doublesPower = true },
  Feed(
    "ANT+ gives the right pedal's share", "ant:11",
    Step(0, "1001b45a0000c800", "pedal_balance_percent=48 power_w=200 cadence_rpm=90")),
  Feed(
    "each kind of ANT+ page has its own baseline", "ant:11",
    Step(0, "1201015a 0000 0000", "power_w=-"), Step(0.25, "1050ff5a00006400", "power_w=100"),
    Step(1, "120202ff 0008 0004", "power_w=201.1 cadence_rpm=60")),
  Feed(
    "a hub's torque gives the speed too", "ant:11",
    Step(0, "11e08e4bfa523c9e"), Step(1, "11e1904b4056a19e", "power_w=48.5 speed_mps=5.144")),
  Feed(
    "3 s of repeats are a stop", "ant:11",
    Step(0, "10dfff4bf6955700"), Step(2.9, "10dfff4bf6955700", "power_w=87"),
    Step(3, "10dfff4bf6955700", "power_w=0 cadence_rpm=0")),
  Feed(
    "an SRM's power needs its offset", "ant:11",
    Step(0, "2001 00c8 0000 0000"), Step(1, "2002 00c8 07d0 03e8", "cadence_rpm=60 power_w=-"),
    Step(1.5, "011001ffffff01f4"), Step(2, "2003 00c8 0fa0 07d0", "power_w=157.1")),
  Feed("an undocumented calibration page", "ant:11", Step(0, "0102ff0074a50000", "error=-")),
]

private let straps = [
  Feed(
    "each beat is given once", "2a37",
    Step(0, "164e1b031203", "rr_intervals_s=[0.776367,0.767578]"),
    Step(1, "064c", "heart_rate_bpm=76 rr_intervals_s=-")),
  Feed(
    "no strap", "2a37", Step(0, "064c"), Step(1, "0400", "heart_rate_bpm=- sensor_contact=false")),
  Feed("a rate without contact", "2a37", Step(0, "044c", "heart_rate_bpm=76 sensor_contact=false")),
  Feed(
    "the energy stands between its packets", "2a37", Step(0, "084c0102"),
    Step(9, "004c", "energy_kj=513")),
  Feed(
    "ANT+ beats, across a gap and the wrap of the ticks", "ant:120",
    Step(0, "84ffa5eaa5eecc3c", "rr_intervals_s=-"),
    Step(1, "04ffa5eea5f2cd3c", "rr_intervals_s=[1]"),
    Step(1.25, "04ffa5eea5f2cd3c", "rr_intervals_s=-"),
    Step(4, "84ffb6fac7fed03b", "rr_intervals_s=[1.016602]"),
    Step(5, "04ffc7fed802d13b", "rr_intervals_s=[1.016602]")),
  Feed(
    "an old strap's first byte is no page number", "ant:120",
    Step(0, "b3210284cac7ef5d", "heart_rate_bpm=93"),
    Step(2, "84210284cacff25d", "heart_rate_bpm=93 rr_intervals_s=-")),
]

@Test(arguments: counters) func readsRevolutions(feed: Feed) { feed.check() }
@Test(arguments: power) func readsPower(feed: Feed) { feed.check() }
@Test(arguments: straps) func readsHeartRate(feed: Feed) { feed.check() }

@Test(arguments: DeviceDecoder.characteristics)
func noPacketTrapsADecoderOrGivesANumberThatIsNotFinite(characteristic: BluetoothUUID) {
  var random = SeededRandom(seed: 5)
  var decoder = DeviceDecoder(characteristic: characteristic, name: "FS-KP")
  var (time, faults) = (Duration.zero, 0)
  for _ in 0..<1500 {
    var bytes = random.bytes(count: random.int(0...24))
    if !bytes.isEmpty { bytes[0] &= 0x3F }  // The known pages and records have low numbers.
    if characteristic == uuid(tacxData) { bytes = [0xA4, 9, 0x4E, 5] + bytes }
    time += .milliseconds(random.int(0...1500))
    let packet = Packet(characteristic, bytes: bytes)
    let readings = decoder.decode(packet, at: time, settings: DeviceSettings())?.readings
    let derived = [
      readings?.power?.watts, readings?.cadence?.perMinute, readings?.speed?.magnitude,
    ]
    if readings == nil || derived.contains(where: { $0?.isFinite == false }) { faults += 1 }
  }
  #expect(faults == 0)
}

@Test(arguments: [("700x25", 2.105), ("700×28C", 2.136), ("29 X 2.1", 2.288), ("700", nil)])
func knowsTyresByName(name: String, metres: Double?) {
  #expect(Distance(tyre: name)?.metres == metres)
}

@Test func settingsKeepTheirDefaultsAndSurviveJSON() throws {
  var expected = DeviceSettings()
  (expected.wheelCircumference.metres, expected.trainerCurve) = (2, nil)
  let text = #"{"wheel_m":2,"curve_coefficients":[]}"#
  #expect(try JSON.decode(DeviceSettings.self, from: Array(text.utf8)) == expected)
  expected.trainerCurve = TrainerCurve(coefficients: [1, 2])
  #expect(try JSON.decode(DeviceSettings.self, from: JSON.encode(expected).utf8) == expected)
}

@Test(arguments: [
  #"{"wheel_m":2105}"#, #"{"rider_kg":0}"#, #"{"curve_coefficients":[1,1,1,1,1,1,1,1,1]}"#,
])
func settingsRefuseNumbersThatNoBikeHas(text: String) {
  #expect(throws: (any Error).self) { try JSON.decode(DeviceSettings.self, from: Array(text.utf8)) }
}
