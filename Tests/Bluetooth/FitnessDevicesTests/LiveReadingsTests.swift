import FitnessDevices
import Testing
import WatthouseTestSupport

/// 24 strokes a minute, 2:05 and 180 W, with these counters.
private func rower(strokes: UInt16, metres: UInt8) -> String {
  "2c0030" + strokes.bytes.hex + [metres, 0, 0].hex + "7d00b400"
}

private let rowingStatus = "1b040099010003010101040000006400008061"
private let atRest = "power_w=0 stroke_rate_spm=0 speed_mps=0 pace_s_per_500m=-"

private let stale = [
  Feed(
    "an FTMS rower whose counters stand still is at rest, until they move", "2ad1",
    Step(0, rower(strokes: 10, metres: 100)),
    Step(7.9, rower(strokes: 10, metres: 100), "power_w=180"),
    Step(8, rower(strokes: 10, metres: 100), atRest),
    Step(9, rower(strokes: 10, metres: 101), "power_w=180 pace_s_per_500m=125")),
  Feed(
    "counters that stay 0 tell nothing", "2ad1",
    Step(0, rower(strokes: 0, metres: 0)), Step(20, rower(strokes: 0, metres: 0), "power_w=180")),
  Feed(
    "a rower at rest gains no value that it never gave", "2ad1",
    Step(0, "0000300a00"), Step(8, "0000300a00", "stroke_rate_spm=0 power_w=-")),
  Feed(
    "an FE-C rower whose counters stand still", "ant:17",
    Step(0, "10160009a00fff34"), Step(0, "16ffff0518c80031", "power_w=200"),
    Step(8, "10160009a00fff34"), Step(8, "16ffff0518c80031", atRest)),
  Feed(
    "a monitor that says it is active while nothing moves", pm5("31"),
    Step(0, rowingStatus), Step(8, rowingStatus),
    Step(8, on: pm5("32"), "1b0400ba0f16ffb530b7320000000000", atRest)),
  Feed(
    "a trainer page whose event count stands still", "ant:17",
    Step(0, "190355b202e60030"), Step(2.9, "190355b202e60030", "power_w=230"),
    Step(3, "190355b202e60030", "power_w=0 cadence_rpm=0"),
    Step(4, "1904559803e60030", "power_w=230 cadence_rpm=85")),
  Feed(
    "a watch whose beat count stands still", "ant:120",
    Step(0, "00ffffff000c0678"), Step(5.9, "00ffffff000c0678", "heart_rate_bpm=120"),
    Step(6, "00ffffff000c0678", "heart_rate_bpm=-"),
    Step(7, "00ffffff000e0778", "heart_rate_bpm=120")),
]

private let impossible = [
  Feed(
    "a spike of power leaves the cadence", "2ad2",
    Step(0, "4400f00aa000b80b", "power_w=3000"),
    Step(1, "4400f00aa000b90b", "power_w=- cadence_rpm=80")),
  Feed(
    "800 rpm leaves the power", "2ad2", Step(0, "4400f00a40069600", "cadence_rpm=- power_w=150")),
  Feed("a stroke rate of ff", "2ad1", Step(0, "0000ff0a00", "stroke_rate_spm=- stroke_count=10")),
  Feed("a pace of one second", "2ad1", Step(0, "09000100", "pace_s_per_500m=-")),
  Feed("a pulse of 255", "2a37", Step(0, "00ff", "heart_rate_bpm=-")),
  Feed("a pulse of 260", "2a37", Step(0, "010401", "heart_rate_bpm=260")),
  Feed("a pulse of 300", "2a37", Step(0, "012c01", "heart_rate_bpm=-")),
  Feed("beats of no length", "2a37", Step(0, "103c00000004", "rr_intervals_s=[1]")),
  Feed(
    "a lesser protocol fills in for a spike", "2ad2",
    Step(0, on: "2a63", "0000c800"), Step(0, "4100483f", "power_w=200")),
  Feed("doubling cannot pass the limit", "2a63", Step(0, "0000d007", "power_w=-"))
    .with { $0.doublesPower = true },
]

@Test(arguments: stale) func believesValuesOnlyWhileTheirCountersMove(feed: Feed) { feed.check() }
@Test(arguments: impossible) func leavesOutValuesThatNoPersonGives(feed: Feed) { feed.check() }

@Test(arguments: DeviceDecoder.characteristics)
func noPacketGivesAValuePastItsLimit(characteristic: BluetoothUUID) {
  var random = SeededRandom(seed: 12)
  var decoder = DeviceDecoder(characteristic: characteristic)
  var faults = 0
  for second in 0..<500 {
    var bytes = random.bytes(count: 20)
    bytes[0] &= 0x3F
    let decoded = decoder.decode(
      Packet(characteristic, bytes: bytes), at: .seconds(second), settings: DeviceSettings())
    for case let readings? in [decoded?.readings, try? decoded?.carried.get()] {
      let limits: [(Double?, Double)] = [
        (readings.power?.watts, 3000), (readings.cadence?.perMinute, 254),
        (readings.strokeRate?.perMinute, 120),
        (readings.heartRate?.beatsPerMinute, 280), (readings.speed?.metresPerSecond, 50),
      ]
      faults += limits.count { $0.0 ?? 0 > $0.1 }
    }
  }
  #expect(faults == 0)
}
