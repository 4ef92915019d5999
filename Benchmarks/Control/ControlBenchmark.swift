import Glibc
import Training
import WatthouseBasics

/// Rides the controllers on simulated trainers. docs/control.md has the method.
@main enum ControlBenchmark {
  private static let seeds: ClosedRange<UInt64> = 1...10
  private static let trainers = [
    ("quick", SimulatedRide.Trainer(delaySeconds: 0.25, timeConstant: 0.5)),
    ("usual", SimulatedRide.Trainer(delaySeconds: 0.5, timeConstant: 1)),
    ("slow", SimulatedRide.Trainer(delaySeconds: 1, timeConstant: 2)),
  ]
  private static let meters = [
    ("10% low", SimulatedRide.Meter(gain: 0.9)), ("10% high", SimulatedRide.Meter(gain: 1.1)),
    ("10% low, +8 W", SimulatedRide.Meter(gain: 0.9, offsetWatts: 8)),
  ]
  private static let intervals: [Workout.Step] = [
    .steady(600, 150), .steady(180, 290), .steady(180, 130), .steady(180, 290), .steady(180, 130),
    .steady(600, 230), .steady(180, 330), .steady(300, 110),
  ]

  static func main() {
    let isMet = powerMatch()
    shortIntervals()
    heartRateHold()
    levels()
    print(isMet ? "The goals are met." : "Power match misses its goals of 1% and 5%.")
    exit(isMet ? 0 : 1)
  }

  private static func percent(_ share: Double) -> String { (100 * share).text(places: 2) + "%" }

  private static func rides(
    _ ride: Ride, _ trainer: SimulatedRide.Trainer, meter: SimulatedRide.Meter? = nil,
    _ prepare: (inout SimulatedRide) -> Void = { _ in }
  ) -> [SimulatedRide] {
    seeds.map { seed in
      var simulation = SimulatedRide(ride, trainer: trainer, meter: meter, seed: seed)
      simulation.noise = 0.03
      prepare(&simulation)
      simulation.run()
      return simulation
    }
  }

  private static func powerMatch() -> Bool {
    print("Power match: trainer, meter, worst mean error, worst overshoot, mean error when off")
    var isMet = true
    for (trainerName, trainer) in trainers {
      for (meterName, meter) in meters {
        let matched = rides(Ride(intervals), trainer, meter: meter).map(Accuracy.init)
        let error = matched.map(\.meanError).max() ?? 1
        let overshoot = matched.map(\.overshoot).max() ?? 1
        var plain = SimulatedRide(
          Ride(intervals) { $0.options.powerMatch = false }, trainer: trainer, meter: meter)
        plain.run()
        let figures = [error, overshoot, Accuracy(of: plain).meanError].map(percent)
        print("  \(trainerName) | \(meterName) | \(figures.joined(separator: " | "))")
        isMet = isMet && error <= 0.01 && overshoot <= 0.05
      }
    }
    return isMet
  }

  private static func shortIntervals() {
    print("20 s efforts: trainer, its lag to halfway, worst lateness from the third effort on")
    let steps: [Workout.Step] =
      [.steady(60, 120)] + repeatElement([.steady(20, 360), .steady(20, 120)], count: 10).joined()
    for (name, trainer) in trainers {
      let simulations = rides(Ride(steps), trainer)
      let lateness = simulations.flatMap { simulation in
        stride(from: 140, to: 460, by: 40).map { start -> Double in
          // Each value is the mean of a second, and so stands for its middle.
          let index =
            (start - 10..<start + 10).first { simulation.trueWatts[$0] >= 240 } ?? start + 10
          let (low, high) = (simulation.trueWatts[index - 1], simulation.trueWatts[index])
          return abs(Double(index - start) - 0.5 + (240 - low) / (high - low))
        }
      }
      let lag = simulations[0].ride.status.control.lagSeconds
      print("  \(name) | \(lag.text(places: 1)) s | \((lateness.max() ?? 0).text(places: 2)) s")
    }
  }

  private static func heartRateHold() {
    print("Holding 140 bpm: beats a watt, time to stay within 3 bpm, overshoot")
    let ride = Ride([Workout.Step(.time(seconds: 1200), target: .init(140, .beatsPerMinute))])
    for beatsPerWatt in [0.35, 0.45, 0.6] {
      let pulses = rides(ride, SimulatedRide.Trainer()) { $0.beatsPerWatt = beatsPerWatt }.map {
        simulation in
        // The pulse without the strap's noise.
        let bpm = simulation.samples.compactMap(\.heartRateBpm)
        return (5..<bpm.count).map { bpm[$0 - 5..<$0].reduce(0, +) / 5 }
      }
      let settled = pulses.map { 5 + ($0.lastIndex { abs($0 - 140) > 3 } ?? 0) }.max() ?? 0
      let over = (pulses.joined().max() ?? 140) - 140
      print("  \(beatsPerWatt) | \(settled) s | \(over.text(places: 1)) bpm")
    }
  }

  private static func levels() {
    print("Resistance levels: levels, watts a level, worst mean error")
    for (count, heaviest) in [(16, 400.0), (32, 600), (100, 900)] {
      let can = TrainerCapabilities(takesResistance: true, resistanceLevels: count)
      let simulations = rides(
        Ride(intervals), SimulatedRide.Trainer(capabilities: can, brakeWatts: 50...heaviest))
      let error = simulations.map { Accuracy(of: $0).meanErrorWatts }.max() ?? 1
      let size = (heaviest - 50) / Double(count - 1)
      print("  \(count) | \(size.text(places: 0)) W | \(error.text(places: 0)) W")
    }
  }
}
