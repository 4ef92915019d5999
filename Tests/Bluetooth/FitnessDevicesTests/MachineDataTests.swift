import Testing

private let fitnessMachines = [
  Feed(
    "Stages SB20: speed, distance and power come in three packets", "2ad2",
    Step(0, "00008306", "speed_mps=4.631 power_w=-"), Step(0.3, "1100040100", "distance_m=260"),
    Step(0.6, "c500b6005d020000", "speed_mps=4.631 distance_m=260 cadence_rpm=91 power_w=605")),
  Feed(
    "Yesoul S3: a split record, with energy rates of ff", "2ad2",
    Step(0, "f5018800f6000035006b0047000400ffffff", "power_w=107 energy_kcal=4 speed_mps=-"),
    Step(0, "0008160a3500", "speed_mps=7.172 elapsed_s=53 power_w=107")),
  Feed(
    "Viking Pro V: the last part comes only once a stroke", "2ad1",
    Step(0, "050a5a0000002e00", "distance_m=90 elapsed_s=46 stroke_rate_spm=-"),
    Step(1, "f800260b00c70000002c001b000200", "stroke_rate_spm=19 pace_s_per_500m=199 power_w=44"),
    Step(4.1, "050a620000003100", "distance_m=98 power_w=44"),
    Step(7.1, "050a620000003400", "power_w=-")),
  Feed(
    "Matrix: the packet is cut at 20 bytes", "2ad2",
    Step(0, "fe1d830c330c86008000c109000d00a2009d0036", "power_w=162 energy_kcal=- error=-")),
  Feed(
    "Life Fitness: the cadence has no flag", "2ad2",
    Step(
      0, "fa092d09f208740077006500000d00660061000200ffffff1100",
      "cadence_rpm=58 distance_m=101 power_w=102 elapsed_s=17")),
  Feed(
    "the same flags with the right length are taken at their word", "2ad2",
    Step(0, "fa092d09f20877006500000d00660061000200ffffff1100", "cadence_rpm=- power_w=102")),
  Feed(
    "Technogym: a reserved flag and four more bytes", "2ad1",
    Step(0, "0221341300310400ffffffb8010000", "stroke_rate_spm=26 stroke_count=19 energy_kcal=4")),
  Feed(
    "PM5 over FTMS: a byte too many", "2ad1",
    Step(0, "ff0a34cb0000c000cf00320027008c0000540000", "power_w=50 elapsed_s=84")),
  Feed(
    "KayakPro: only the hourly energy", "2ad1", named: "KayakPro 12",
    Step(0, "2c094f210032000056010c0059013e00", "power_w=12 energy_kcal=- elapsed_s=62")),
  Feed(
    "KayakPro with no name: the fields up to the power", "2ad1",
    Step(0, "2c094f210032000056010c0059013e00", "power_w=12 energy_kcal=- elapsed_s=-")),
  Feed(
    "Mr Captain: the elapsed time is flagged but cut off", "2ad1",
    Step(
      0, "3c0b3002000a0000d1005e011600010002020800",
      "pace_s_per_500m=209 power_w=22 energy_kcal=1 elapsed_s=-")),
  Feed(
    "Schwinn IC4: a heart rate of 0 is none, at once", "2ad2",
    Step(0, "44025e0bf0007a0054", "heart_rate_bpm=84"),
    Step(1, "4402da020201220100", "heart_rate_bpm=-")),
  Feed(
    "a machine's missing pulse does not hide that of its heart rate service", "2ad2",
    Step(0, on: "2a37", "004c"), Step(1, "4402da020201220100", "heart_rate_bpm=76 power_w=290")),
  Feed(
    "JetBlack Volt: power with a cadence of 0", "2ad2",
    Step(0, "6402cc0600001400710000", "cadence_rpm=0 power_w=113")),
  Feed(
    "Zwift Hub: the flags change from packet to packet", "2ad2",
    Step(0, "fe02990bc707b2007200f70000140046005d0000", "cadence_rpm=89 power_w=70"),
    Step(1, "6402c108000014001c0000", "cadence_rpm=0 power_w=28")),
  Feed(
    "Bowflex IC7: an average that stays 0 leaves the power alone", "2ad2",
    Step(0, "fe09ee080000720000006302001a004000000008001201045900", "power_w=64 average_power_w=0")),
  Feed(
    "Rave: 30 bytes", "2ad2",
    Step(0, "fe1f" + String(repeating: "00", count: 24) + "2a000000", "elapsed_s=42")),
  Feed(
    "WHIPR: whole strokes a minute", "2ad1", named: "Whipr 7",
    Step(0, "0000180500", "stroke_rate_spm=24")),
  Feed(
    "a rower at rest has no pace", "2ad1",
    Step(0, "09007d00", "pace_s_per_500m=125 speed_mps=4"),
    Step(1, "09000000", "pace_s_per_500m=- speed_mps=0"),
    Step(2, "0900ffff", "pace_s_per_500m=- speed_mps=0")),
  Feed(
    "FitShow: the distance is summed from the pace", "2ad1", named: "FS-1A2B",
    Step(0, "0d00ffff007d00", "distance_m=0"), Step(2, "0d000000000000", "distance_m=8"),
    Step(3, "0d000000000000", "distance_m=8")),
  Feed(
    "a level is on the machine's own scale", "2ad2", Step(0, "2100fa00", "resistance_level=250")),
  Feed(
    "a waking machine's zeros are values", "2ad2",
    Step(0, "1100040100", "distance_m=260"), Step(1, "1100000000", "distance_m=0 error=-")),
  Feed(
    "a value that is not sent for 3 s is dropped", "2ad2",
    Step(0, "41006400", "power_w=100"), Step(2.9, "00008306", "power_w=100"),
    Step(3, "00008306", "power_w=-")),
  Feed(
    "a packet that does not decode changes nothing", "2ad2",
    Step(0, "41006400"), Step(1, "4100", "error=true power_w=100")),
  Feed(
    "a lesser protocol fills in, and never overrides", "2ad2",
    Step(0, "41006400"), Step(0, on: "2a63", "2000c80001000004", "power_w=100"),
    Step(1, on: "2a63", "2000c80002000008", "power_w=100 cadence_rpm=60")),
]

private let fitnessEquipment = [
  Feed(
    "any channel, and no cadence", tacxData,
    Step(0, "a4094e01194cff25d26b0020f4", "power_w=107 cadence_rpm=-")),
  Feed(
    "a checksum that is a sum is read too", tacxData,
    Step(0, "a4094e01194cff25d26b00201e", "power_w=107")),
  Feed("a vendor's page is no error", "ant:17", Step(0, "e0ffffffffffff00", "error=-")),
  Feed("a status bit is no part of the power", "ant:17", Step(0, "1903ff0000004020", "power_w=0")),
  Feed(
    "time and distance go on past their wrap", "ant:17",
    Step(0, "1019fefe7a0cff34", "elapsed_s=0 distance_m=0 speed_mps=3.194 heart_rate_bpm=-"),
    Step(1, "101902017a0c8c34", "elapsed_s=1 distance_m=3 heart_rate_bpm=140")),
  Feed(
    "a rower", "ant:17",
    Step(0, "10160000a00fff34", "pace_s_per_500m=125"), Step(0, "16ffffff18c80031", "power_w=200"),
    Step(2, "16ffff0018c80031", "stroke_count=1 stroke_rate_spm=24")),
]

private let rowing = "1b040099010003010101040000006400008061"
private let idle = "1b0400990100030100000000000064000080 61"
private let pace = "1b0400ba0f16ffb530b7320000000000"
private let stroke = "7c0400c100c3030500180000000000"
private let hundred = "000000000000290100640000000000000101"
private let hundredEvent =
  #"events=[{"type":"split","number":1,"duration_s":29.7,"distance_m":100,"rest_s":0,"rest_distance_m":0}]"#

private let monitors = [
  Feed(
    "the additional status is 16 or 17 bytes", pm5("32"),
    Step(0, pace, "speed_mps=4.026 stroke_rate_spm=22 pace_s_per_500m=124.69 heart_rate_bpm=-"),
    Step(1, "8b2f00a40828ff7b588467000000000000", "stroke_rate_spm=40")),
  Feed(
    "a stroke's power outlasts 3 s, but not the end of the work", pm5("31"),
    Step(0, on: pm5("36"), stroke), Step(5, rowing, "power_w=193 stroke_count=5 drag_factor=97"),
    Step(6, idle, "power_w=0"),
    Step(6, on: pm5("32"), pace, "speed_mps=0 stroke_rate_spm=0 pace_s_per_500m=-"),
    Step(7, rowing), Step(7, on: pm5("32"), pace, "stroke_rate_spm=22")),
  Feed(
    "the same split again counts once a new workout has begun", pm5("37"),
    Step(0, hundred, hundredEvent), Step(1, hundred, "events=-"),
    Step(2, on: pm5("31"), "00000000000003010000000000006400008061"),
    Step(40, hundred, hundredEvent)),
  Feed(
    "a BikeErg's stroke rate is a cadence", pm5("32"),
    Step(0, pace + "c0", "cadence_rpm=22 stroke_rate_spm=-")),
  Feed(
    "an old BikeErg is known by name", pm5("32"), named: "PM5 1 Bike",
    Step(0, pace, "cadence_rpm=22")),
  Feed(
    "multiplexed records have layouts of their own", pm5("80"),
    Step(0, "32" + pace + "cb00", "average_power_w=203"),
    Step(0, "33f52e00000c00846713000c00000000b30000", "energy_kcal=12 average_power_w=203"),
    Step(0, "35390400a401007939b8003804f7067c040400", "stroke_count=4 distance_m=42")),
]

@Test(arguments: fitnessMachines) func readsFitnessMachines(feed: Feed) { feed.check() }
@Test(arguments: fitnessEquipment) func readsFitnessEquipment(feed: Feed) { feed.check() }
@Test(arguments: monitors) func readsConcept2Monitors(feed: Feed) { feed.check() }
