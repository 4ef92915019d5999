import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  static let cyclingPower = Driver(
    kind: .power, advertised: [.cyclingPowerService],
    characteristics: [Characteristic.cyclingPowerMeasurement.uuid],
    decoder: { _, _ in CyclingPowerDecoder() },
    controller: { $0.canWrite(.cyclingPowerControlPoint) ? PowerMeterController(channel: $0) : nil }
  )
}

struct CyclingPowerDecoder: PacketDecoder {
  private var counters = RevolutionCounters()

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    let data = try CyclingPowerMeasurement(bytes: packet.bytes)
    values.report(\.power, Power(watts: Double(data.powerWatts)))
    values.report(\.pedalBalancePercent, ifSent: data.balanceHalfPercent) {
      $0 > 200 ? nil : $0 / 2
    }
    values.report(\.energyKilojoules, ifSent: data.energyKilojoules) { $0 }
    counters.take(wheel: data.wheel, ticksPerSecond: 2048, into: &values)
    counters.take(crank: data.crank, into: &values)
  }
}

private struct PowerMeterController: Controller {
  let channel: ControlChannel

  func open() async throws -> Abilities {
    let features = try await channel.readIfAble(.cyclingPowerFeatures)
    return Abilities(calibrations: features?.contains(.zeroOffset) == false ? [] : [.zeroOffset])
  }

  /// Indications go on only now, because some meters ask to be paired when they do.
  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  {
    try await channel.subscribe(to: .cyclingPowerResponses)
    progress(.keepStill)
    let command = CyclingPowerCommand.zeroOffset
    let answer = try await channel.request(
      answeredOn: .cyclingPowerResponses, within: Self.zeroOffsetLimit
    ) {
      try await channel.link.write(command, to: .cyclingPowerControlPoint)
    } until: {
      $0.requestCode == command.bytes.first ? $0 : nil
    }
    switch answer.result {
    case .success:
      return .finished(offset: answer.value.flatMap { $0 == -1 ? nil : Int($0) }, spinDownTime: nil)
    case .failed: throw DeviceError.calibrationFailed(.zeroOffset)
    default: throw DeviceError.refused("the zero offset", answer.result)
    }
  }
}
