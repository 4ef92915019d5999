import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  /// Wahoo's control characteristic is not advertised, so a scan goes by the name.
  static let wahoo = Driver(
    kind: .wahoo, advertised: [.cyclingPowerService],
    guess: { $0.name?.uppercased().split(separator: " ").contains("KICKR") == true ? .wahoo : nil },
    characteristics: [Characteristic.cyclingPowerMeasurement.uuid],
    requires: Characteristic.wahooControlPoint.uuid, decoder: { _, _ in CyclingPowerDecoder() },
    controller: { $0.canWrite(.wahooControlPoint) ? WahooController(channel: $0) : nil })
}

private struct WahooController: Controller {
  /// Some commands get no answer, such as the simulation's on a KICKR SNAP.
  private static let answerLimit = Duration.milliseconds(750)
  /// The brake needs time between ERG targets.
  private static let powerSpacing = Duration.milliseconds(500)

  let channel: ControlChannel
  var isSimulating = false
  /// The wind last sent. A trainer that never has any is spared the request.
  var headwind = Speed.still

  func open() async throws -> Abilities {
    try await channel.subscribe(to: .wahooResponses)
    return Abilities(capabilities: .everything)
  }

  mutating func takeControl(_ settings: DeviceSettings) async throws {
    isSimulating = false
    try await request(.unlock, "control")
  }

  mutating func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws {
    let wasSimulating = isSimulating
    isSimulating = false
    switch target {
    case .power(let power):
      try await request(.targetPower(watts: UInt16(saturating: power.watts)), target.name)
      try await channel.clock.sleep(for: Self.powerSpacing)
    case .resistance(let fraction):
      try await request(.brake(ease: UInt16(saturating: (1 - fraction) * 16383)), target.name)
    case .grade(let grade):
      if !wasSimulating {
        var simulation = WahooCommand.Simulation()
        let kilograms = settings.riderMass.kilograms + settings.bikeMass.kilograms
        simulation.massHundredthsKilogram = UInt16(saturating: kilograms * 100)
        try await request(.simulation(simulation), target.name)
      }
      let value = UInt16(saturating: (grade.percent / 100 + 1) * 32768)
      try await request(.grade(offsetFraction: value), target.name)
      if settings.headwind != headwind || !wasSimulating && headwind != .still {
        let speed = UInt16(saturating: settings.headwind.metresPerSecond * 1000 + 32768)
        try await request(.wind(offsetMillimetresPerSecond: speed), "the wind")
        headwind = settings.headwind
      }
      isSimulating = true
    }
  }

  private func request(_ command: WahooCommand, _ name: String) async throws {
    let answers = channel.listen()
    try await channel.link.write(command, to: .wahooControlPoint)
    let answer = try? await channel.first(.wahooResponses, in: answers, within: Self.answerLimit) {
      $0.requestCode == command.bytes.first ? $0 : nil
    }
    if let answer, answer.status != 1 { throw DeviceError.refused(name, .failed) }
  }
}
