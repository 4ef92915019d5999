import BLECore
import FitnessProfiles
import Testing
import WatthouseTestSupport

/// A type of packet, with bytes from a specification or a real device.
struct Subject: Sendable, CustomTestStringConvertible {
  let testDescription: String
  let examples: [[UInt8]]
  /// Decodes and encodes again. Gives `nil` for bytes that are refused.
  let recode: @Sendable ([UInt8]) -> (bytes: [UInt8], isSameValue: Bool)?

  init<T: DataConvertible & Equatable>(_ type: T.Type, _ examples: String...) {
    testDescription = "\(type)"
    self.examples = examples.map(bytes)
    recode = { bytes in
      guard let value = try? T(bytes: bytes) else { return nil }
      return (value.bytes, (try? T(bytes: value.bytes)) == value)
    }
  }
}

func bytes(_ hex: String) -> [UInt8] { [UInt8](hex: hex)! }

private let subjects = [
  Subject(HeartRateMeasurement.self, "0048", "052c01", "1e8cf4010002", "164e1b031203"),
  Subject(HeartRateCommand.self, "01"),
  Subject(BatteryLevel.self, "57"),
  Subject(SensorLocation.self, "05"),
  Subject(SpeedCadenceFeatures.self, "0300"),
  Subject(SpeedCadenceMeasurement.self, "0312010000551c6f004819", "02c4005e07"),
  Subject(
    CyclingPowerMeasurement.self, "2f0021000eb4040e00d91d", "341828003a1d3b0000006b881700d6510100",
    "c007 c800 2c01 f6ff 4006 e0ff 5ae010 0a00 be00"),
  Subject(CyclingPowerFeatures.self, "0b020100"),
  Subject(CyclingPowerCommand.self, "0c", "05", "045901", "0100000000"),
  Subject(CyclingPowerResponse.self, "200c01f6ff", "200c02"),
  Subject(
    WahooCommand.self, "20eefc", "40ff3f", "4103", "42c800", "43d0202800fe01", "460080", "483a52"),
  Subject(WahooResponse.self, "01430100", "014601000080"),
  Subject(
    IndoorBikeData.self, "44029c095c004f0050", "f5018800f6000035006b0047000400ffffff",
    "fe1f00000000000000000000000100000000000000000000000000000000"),
  Subject(RowerData.self, "f800260b00c70000002c001b000200", "050a5a0000002e00", "01010400c50107"),
  Subject(FitnessMachineFeatures.self, "024000000c200000"),
  Subject(SupportedRange.self, "000020030100"),
  Subject(
    FitnessMachineCommand.self, "00", "01", "0432", "04fa00", "05c800", "07", "0801", "0802",
    "0800",
    "11000009012833", "123a52", "1301", "1302"),
  Subject(FitnessMachineResponse.self, "801101", "801301b80bac0d"),
  Subject(
    FitnessMachineStatus.self, "01", "0201", "0202", "03", "04", "07fa00", "08c800",
    "12000009012833", "1404", "ff"),
  Subject(ANTHeartRatePage.self, "84ffa5e2a5e6ca3c", "b3210284cac7ef5d"),
  Subject(ANTSpeedCadencePage.self, "1bee5b00f8efd400"),
  Subject(ANTRevolutionPage.self, "05010000f8efd400"),
  Subject(
    ANTPowerPage.self, "10dfff4bf6955700", "11e08e4bfa523c9e", "12e08e4bfa523c9e",
    "2001012c07d00400",
    "0102ff0074a50000", "01aaffffffffffff", "01acfffffffff6ff", "011001ffffff01f4",
    "50ffff0159003408", "51ffff0378563412", "52ffff100000c0a2"),
  Subject(
    FitnessEquipmentPage.self, "1903ff0000004020", "1019f62e7a0cff34", "e0ffffffffffff00",
    "16ffff0b18c80031", "30ffffffffffff64", "32ffffffff337f64", "33ffffffff204e50",
    "36fffffffffa0007", "374c1dff400b4300", "46ffffffff013601", "47ffffff01000020",
    "018000ffffffffff", "0280605a8d20b80b"),
  Subject(TacxMessage.self, "a4094e05101904000000ff2430", "a4094f0531ffffffffff20030a"),
  Subject(PM5.GeneralStatus.self, "8001008e00000301010104000000640000806c"),
  Subject(
    PM5.AdditionalStatus.self, "b200003b0d00ffdb39ae390000000000",
    "8b2f00a40828ff7b588467000000000000"),
  Subject(PM5.SplitStatus.self, "f52e000013000c00846713000c00000000b30000"),
  Subject(PM5.Stroke.self, "390400a401007939b8003804f7067c0426130400"),
  Subject(PM5.AdditionalStroke.self, "7c0400c100c3030500180000000000"),
  Subject(PM5.Split.self, "e02e00 881300 b00400 f40100 3c00 0500 01 02"),
  Subject(PM5.AdditionalSplit.self, "e02e00 18 96 78 b004 2000 e803 4710 cb00 76 02"),
  Subject(PM5.Summary.self, "1122 3344 e02e00 881300 18 a0 96 50 a5 76 00 03 b004"),
  Subject(PM5.AdditionalSummary.self, "1122 3344 01 f401 04 8000 cb00 000000 0000 e803"),
  Subject(PM5.HeartRateBelt.self, "017878563412"),
  Subject(PM5.ForceCurvePart.self, "22000a001400"),
  Subject(
    PM5.Record.self, "31 8001008e00000301010104000000640000806c",
    "32 b200003b0d00ffdb39ae390000000000 cb00 c0", "33 f52e0000 0c00846713000c00000000b30000",
    "35 390400a401007939b8003804f7067c04 0400", "36 7c0400c100c3030500180000000000 2613",
    "39 1122 3344 e02e00 881300 18 a0 96 50 a5 76 00 03",
    "3a 1122 3344 f401 04 8000 cb00 000000 0000 e803", "3c 1122 3344 b004 00 0000 c0", "3e0102"),
  Subject(CSAFEFrame.self, "f11a036b011467f2", "f1f300f30303f2", "f1f301f301f2"),
]

@Test(arguments: subjects)
func encodesKnownPacketsAsTheyCame(subject: Subject) {
  for example in subject.examples { #expect(subject.recode(example)?.bytes.hex == example.hex) }
}

/// Damaged examples, every prefix and random bytes reach values that no example has.
@Test(arguments: subjects)
func decodesWhatItEncodesAndNeverTraps(subject: Subject) {
  var random = SeededRandom(seed: 3)
  var inputs = (0..<200).map { random.bytes(count: $0 % 36) }
  for example in subject.examples {
    inputs += example.indices.map { Array(example.prefix($0)) }
    inputs += (0..<100).map { _ in random.damaging(example) }
  }
  let changed = inputs.filter { subject.recode($0)?.isSameValue == false }
  #expect(changed.map(\.hex) == [])
}
