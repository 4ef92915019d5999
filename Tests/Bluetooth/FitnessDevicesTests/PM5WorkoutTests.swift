import FitnessDevices
import FitnessSimulator
import Testing

private let twoThousand = PM5.Workout.single(.distance(metres: 2000), split: .distance(metres: 400))

/// A monitor whose status, sent for 4 s after each frame, has this workout type, state and length in
/// metres. The end byte of each answer comes in a packet of its own.
private func monitor(answering answer: String = "81", type: String, state: String, length: String)
  -> ScriptedDevice
{
  let status = "000000 000000 \(type) 01 \(state) 00 00 000000 \(length) 80 00"
  return ScriptedDevice(has: ["21", "22", "31"].map(pm5), reads: [pm5("16"): "c0"]) { piece in
    guard piece.hasSuffix("f2") else { return [] }
    return [(pm5("22"), "f1" + answer + answer), (pm5("22"), "f2")]
      + Array(repeating: (pm5("31"), status), count: 40)
  }
}

@Test func programsAPM5InPiecesOf20BytesOnceATerminateHasHadItsTime() async throws {
  let erg = monitor(type: "03", state: "00", length: "d00700")
  try await erg.run { device async throws in
    #expect(await device.status.kinds == [.bikeErg])
    try await device.program(twoThousand)
  }
  let expected = [
    "f176041302010260f2", "f17618010103030580000007d005058000000190", "1401011302010128f2",
  ]
  #expect(erg.writes == expected)
  let times = erg.state.withLock { $0.writes.map(\.time) }
  #expect(times[1] - times[0] > .seconds(2))
}

/// The monitor rejects the frame; is still being rowed; shows no workout; shows another length.
@Test(arguments: [
  ["91", "03", "00", "d00700"], ["81", "03", "01", "d00700"], ["81", "01", "00", "000000"],
  ["81", "03", "00", "f40100"],
])
func saysWhenAPM5HasNotTakenAWorkout(fields: [String]) async throws {
  try await monitor(answering: fields[0], type: fields[1], state: fields[2], length: fields[3]).run
  { device async throws in
    await #expect(throws: DeviceError.workoutRefused) { try await device.program(twoThousand) }
  }
}

private let outOfRange: [[PM5.Interval]] = [
  [], [.init(work: .time(seconds: 19))],
  [.init(work: .time(seconds: 20)), .init(work: .distance(metres: 99))],
  [.init(work: .time(seconds: 20), restSeconds: 596)],
]

@Test(arguments: outOfRange)
func sendsNothingOfAWorkoutThatIsOutOfRange(intervals: [PM5.Interval]) async throws {
  let erg = monitor(type: "08", state: "00", length: "000000")
  try await erg.run { device async throws in
    await #expect(throws: DeviceError.workoutRefused) {
      try await device.program(.intervals(intervals))
    }
  }
  #expect(erg.writes.isEmpty)
}

@Test func programsAPM5ThatIsInTheMiddleOfJustRow() async throws {
  try await withSimulated(.rower) { device, _, clock in
    for seconds: UInt16 in [20, 90] {
      let first = PM5.Interval(work: .time(seconds: seconds), restSeconds: 595)
      try await device.program(.intervals([first, .init(work: .distance(metres: 100))]))
      let status = await device.pm5Records().compactMap { record -> PM5.GeneralStatus? in
        if case .generalStatus(let status) = record { status } else { nil }
      }.first { _ in true }
      #expect(
        status?.workoutType == .variableIntervals && status?.workoutLength == UInt32(seconds) * 100)
    }
  }
}
