import BLECore
import FitnessProfiles
import Testing

@Test func readsHeartRate() throws {
  let packet = try HeartRateMeasurement(bytes: bytes("1e8cf401 0002 07"))
  #expect(packet.beatsPerMinute == 140 && packet.hasContact == true)
  #expect(packet.energyKilojoules == 500 && packet.rrIntervals == [.milliseconds(500)])
  #expect(try HeartRateMeasurement(bytes: bytes("0248")).hasContact == nil)
}

@Test(arguments: [("", "flags", 0), ("012c", "rate", 1), ("084800", "energy", 2)])
func namesTheMissingField(hex: String, field: String, offset: Int) {
  #expect(throws: PacketError.truncated(field: field, offset: offset)) {
    try HeartRateMeasurement(bytes: bytes(hex))
  }
}

@Test func readsTheRarerFieldsOfPower() throws {
  let packet = try CyclingPowerMeasurement(
    bytes: bytes("c007 c800 2c01 f6ff 4006 e0ff 5ae010 0a00 be00"))
  let extremes = [packet.extremeForcesNewtons, packet.extremeTorques32nds]
  #expect(extremes.flatMap { [$0?.greatest, $0?.least] } == [300, -10, 1600, -32])
  let angles = [
    packet.extremeAngles?.greatestDegrees, packet.extremeAngles?.leastDegrees,
    packet.topDeadSpotDegrees, packet.bottomDeadSpotDegrees,
  ]
  #expect(angles == [90, 270, 10, 190])
}

@Test func padsTheShortFeaturesOfAKickr() throws {
  #expect(
    try CyclingPowerFeatures(bytes: [0x0C, 0x02]).contains([.zeroOffset, .crankRevolutions]))
}

@Test func refusesMachineDataWithNoWholeField() {
  #expect(throws: PacketError.truncated(field: "speed", offset: 2)) {
    try IndoorBikeData(bytes: bytes("44029c"))
  }
}

@Test func packsTheBikesMassAcrossTwoBytes() {
  var user = FitnessEquipmentPage.User()
  user.riderHundredthsKilogram = 7500
  user.bikeTwentiethsKilogram = 180
  user.wheelDiameterCentimetres = 67
  #expect(FitnessEquipmentPage.user(user).bytes.hex == "374c1dff4f0b4300")
}

@Test func sendsTheLargestValueThatFitsANarrowField() {
  var data = IndoorBikeData()
  data.distanceMetres = 0x100_0001
  #expect(data.bytes.hex == "1100ffffff")
}

@Test func joinsAForceCurveAndDropsOneWithAGap() throws {
  var assembler = PM5.ForceCurveAssembler()
  let parts = ["31000100", "31020300", "22000a001400", "21011e00"]
  let curves = try parts.compactMap { assembler.add(try PM5.ForceCurvePart(bytes: bytes($0))) }
  #expect(curves == [[10, 20, 30]])
}

@Test func programsWorkoutsAsConcept2Documents() {
  let row = PM5.Workout.single(.distance(metres: 2000), split: .distance(metres: 400))
  #expect(PM5.Workout.justRow.frames.map(\.bytes.hex) == ["f176070101011302010161f2"])
  #expect(PM5.Workout.termination.bytes.hex == "f176041302010260f2")
  #expect(
    row.frames.map(\.bytes.hex) == ["f17618010103030580000007d0050580000001901401011302010128f2"])
}

@Test func programsAnIntervalAFrame() {
  let workout = PM5.Workout.intervals([
    .init(work: .distance(metres: 500), restSeconds: 60, targetPaceCentiseconds: 10000),
    .init(work: .time(seconds: 180), targetWatts: 250),
  ])
  let expected = [
    "761d 180100 010108 170101 030580000001f4 0402003c 060400002710 140101",
    "7618 180101 170100 03050000004650 04020000 150200fa 140101", "7604 13020101",
  ]
  #expect(workout.frames.map(\.contents) == expected.map(bytes))
}

/// The end byte can come alone, and a cut can fall inside an escape.
@Test func joinsFramesCutAnywhere() {
  let stream = bytes("00 f109f300 f1 09f301f8f2 f000fd 0101 f2")
  for size in 1...stream.count {
    var assembler = CSAFEAssembler()
    let frames = stride(from: 0, to: stream.count, by: size).flatMap {
      assembler.add(Array(stream[$0...].prefix(size)))
    }
    #expect(frames.map(\.contents) == [[0x09, 0xF1], [0x01]])
  }
}
