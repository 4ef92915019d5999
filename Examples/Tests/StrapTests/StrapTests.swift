// Tests an app's own code with no radio. The virtual clock makes minutes pass at once.
import FitnessDevices
import FitnessSimulator
import Testing

/// The code under test: the texts that a screen would show.
func labels(for strap: FitnessDevice) -> some AsyncSequence<String, Never> {
  strap.readings().map { readings in
    readings.heartRate.map { "\(Int($0.beatsPerMinute)) bpm" } ?? "no signal"
  }
}

@Test func showsThePulseThroughADropOut() async {
  let clock = VirtualClock()
  await clock.run {
    let simulator = Simulator(clock: clock)
    simulator.rider.steadyHeartRate = HeartRate(beatsPerMinute: 62)
    let strap = FitnessDevice("demo:heart-rate", radio: Radio(simulator.central, clock: clock))
    var screen = labels(for: strap).makeAsyncIterator()
    await strap.start()
    #expect(await screen.next(isolation: nil) == "62 bpm")

    await simulator.setInRange(false, device: "demo:heart-rate")
    #expect(await screen.next(isolation: nil) == "no signal")

    await simulator.setInRange(true, device: "demo:heart-rate")
    #expect(await screen.next(isolation: nil) == "62 bpm")
    await strap.stop()
  }
}

@Test func showsThePulseOfACapture() async throws {
  let capture = try Capture(
    text: """
      {"watthouse_capture":1}
      {"t_s":0,"device":"strap","characteristic":"2a37","hex":"164d1603"}
      {"t_s":1,"device":"strap","characteristic":"2a37","hex":"0400"}
      {"t_s":60,"device":"strap","characteristic":"2a37","hex":"164f0203"}
      """)
  let clock = VirtualClock()
  await clock.run {
    let radio = Radio(ReplayCentral(capture, clock: clock), clock: clock)
    let strap = FitnessDevice("strap", radio: radio)
    let screen = labels(for: strap)
    await strap.start()
    let shown = await screen.prefix(3).reduce(into: []) { $0.append($1) }
    #expect(shown == ["77 bpm", "no signal", "79 bpm"])
    await strap.stop()
  }
}
