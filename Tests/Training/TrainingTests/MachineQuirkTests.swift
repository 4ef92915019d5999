import FitnessUnits
import Testing
import Training
import WatthouseBasics

/// Machines whose readings decode well, but would mislead a ride that took them at their word.
@Suite struct MachineQuirkTests {
  /// A free ride of 30 s, with a reading each second.
  private func ride(on kind: DeviceKind = .trainer, _ fill: (Int, inout Readings) -> Void) -> (
    ride: Ride, samples: [Sample]
  ) {
    var (ride, samples) = (Ride([]), [Sample]())
    _ = ride.handle(.device("machine", kinds: [kind], capabilities: .init()), at: .zero)
    for second in 0...30 {
      var readings = Readings()
      fill(second, &readings)
      let effects = ride.handle(.readings(readings, from: "machine"), at: .seconds(second))
      for case .sample(let sample) in effects { samples.append(sample) }
    }
    return (ride, samples)
  }

  @Test func aJetBlackVoltsPowerWithNoCadenceKeepsTheRideGoing() {
    let (_, samples) = ride { _, readings in
      (readings.power, readings.cadence) = (Power(watts: 113), Cadence(perMinute: 0))
    }
    #expect(samples.map(\.watts) == Array(repeating: 113, count: 30))
  }

  @Test func aKickrSnapsSpeedWithNoPowerKeepsTheRideGoing() {
    let (_, samples) = ride(on: .wahoo) { _, readings in
      (readings.power, readings.speed) = (Power(watts: 0), Speed(metresPerSecond: 4))
    }
    #expect(samples.count == 30)
  }

  @Test func aBowflexAverageThatStaysZeroIsNotTheRides() {
    let (ride, _) = ride { _, readings in
      (readings.power, readings.averagePower) = (Power(watts: 64), Power(watts: 0))
    }
    #expect(ride.status.json["average_power_w"] == .number(64))
  }

  @Test func aDiretosClockThatRunsOnAtRestIsNotTheRides() {
    let (ride, _) = ride { second, readings in
      readings.elapsed = .seconds(500 + second)
      readings.power = Power(watts: second < 20 ? 0 : 150)
    }
    #expect(ride.status.elapsed == .seconds(10))
  }

  @Test(arguments: [DeviceKind.trainer, .rower])
  func theZerosOfAWakingMachineAreNoStepBack(kind: DeviceKind) {
    let (_, samples) = ride(on: kind) { second, readings in
      let isZero = second == 15
      readings.power = Power(watts: isZero ? 0 : 150)
      readings.speed = Speed(metresPerSecond: isZero ? 0 : 4)
      readings.distance = Distance(metres: isZero ? 0 : Double(5000 + 4 * second))
    }
    let totals = samples.compactMap(\.distanceMetres)
    let steps: [Double] = zip(totals, totals.dropFirst()).map { $1 - $0 }
    #expect(totals.count == 30 && steps.allSatisfy { $0 >= 0 && $0 < 12 })
    #expect((totals.last ?? 0) > 100)
  }
}
