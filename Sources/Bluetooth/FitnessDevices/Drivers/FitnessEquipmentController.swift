import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseBasics

/// Sends FE-C control pages, over ANT+ or in Tacx's wrapping. FE-C has no notion of who controls.
struct FitnessEquipmentController: Controller {
  /// A trainer takes four pages a second.
  private static let spacing = Duration.milliseconds(250)
  private static let capabilitiesPage: UInt8 = 54

  let channel: ControlChannel
  /// The wind that the trainer has, while it simulates a slope.
  var headwind: Speed?

  static func notice(in packet: Packet) -> ControlNotice? {
    guard case .capabilities(let page) = try? FitnessEquipmentPage(packet) else { return nil }
    return .has(
      TrainerCapabilities(
        takesPower: page.hasTargetPower, takesResistance: page.hasBasicResistance,
        takesGrade: page.hasSimulation))
  }

  /// Every mode is assumed until the trainer lists its own.
  func open() -> Abilities {
    Abilities(capabilities: .everything, calibrations: [.spinDown, .zeroOffset])
  }

  mutating func takeControl(_ settings: DeviceSettings) async throws {
    headwind = nil
    let diameterMillimetres = UInt16(saturating: settings.wheelCircumference.metres / .pi * 1000)
    var user = FitnessEquipmentPage.User()
    user.riderHundredthsKilogram = UInt16(saturating: settings.riderMass.kilograms * 100)
    user.bikeTwentiethsKilogram = UInt16(saturating: min(settings.bikeMass.kilograms, 50) * 20)
    user.wheelDiameterCentimetres = UInt8(clamping: diameterMillimetres / 10)
    user.extraWheelDiameterMillimetres = UInt8(diameterMillimetres % 10)
    try await write(.user(user))
    try await write(.common(.request(page: Self.capabilitiesPage)))
  }

  mutating func send(_ target: TrainerTarget, _ settings: DeviceSettings) async throws {
    let lastWind = headwind
    headwind = nil
    switch target {
    case .power(let power):
      try await write(.targetPower(quarterWatts: UInt16(saturating: power.watts * 4)))
    case .resistance(let fraction):
      try await write(.basicResistance(halfPercent: UInt8(saturating: fraction * 200)))
    case .grade(let grade):
      var track = FitnessEquipmentPage.Track()
      track.offsetGradeHundredths = UInt16(saturating: (grade.percent + 200) * 100)
      track.rollingTwentyThousandths = 80
      try await write(.track(track))
      if settings.headwind != lastWind { try await write(.wind(Self.page(for: settings.headwind))) }
      headwind = settings.headwind
    }
  }

  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  {
    let isSpinDown = calibration == .spinDown
    var request = FitnessEquipmentPage.Calibration()
    request.modes = isSpinDown ? .spinDown : .zeroOffset
    let shown = Locked<CalibrationStep?>(nil)
    @Sendable func show(_ step: CalibrationStep) {
      // The speed falls again while the flywheel coasts, which is no reason to pedal.
      let last = shown.withLock { last in
        defer { if last != .stopPedalling { last = step } }
        return last
      }
      if last != step, last != .stopPedalling { progress(step) }
    }

    let pages = channel.listen()
    do {
      try await write(.calibration(request))
      show(isSpinDown ? .speedUp(to: nil) : .keepStill)
      let limit = isSpinDown ? Self.spinDownLimit : Self.zeroOffsetLimit
      return try await channel.first(in: pages, within: limit) { [modes = request.modes] packet in
        switch try? FitnessEquipmentPage(packet) {
        case .calibrationProgress(let page) where isSpinDown:
          let speed = page.targetSpeedMillimetresPerSecond.map { Double($0) / 1000 }
          show(page.speedCondition == 2 ? .stopPedalling : .speedUp(to: speed.map(Speed.init)))
          return nil
        case .calibration(let result):
          guard result.modes.contains(modes) else {
            throw DeviceError.calibrationFailed(calibration)
          }
          return .finished(
            offset: isSpinDown ? nil : result.zeroOffset.map(Int.init),
            spinDownTime: isSpinDown ? result.spinDownMilliseconds.map { .milliseconds($0) } : nil)
        default: return nil
        }
      }
    } catch {
      // A task of its own gets the cancellation through even when this one is cancelled.
      await channel.clock.spawn { try? await write(.calibration(.init())) }.value
      throw error
    }
  }

  private static func page(for headwind: Speed) -> FitnessEquipmentPage.Wind {
    var wind = FitnessEquipmentPage.Wind()
    wind.coefficientHundredths = 51
    wind.offsetKilometresPerHour = UInt8(saturating: headwind.metresPerSecond * 3.6 + 127)
    wind.draftingHundredths = 100
    return wind
  }

  private func write(_ page: FitnessEquipmentPage) async throws {
    let next = channel.clock.now + Self.spacing
    if channel.canWrite(.tacxControl) {
      try await channel.link.write(TacxMessage(page, isAcknowledged: true), to: .tacxControl)
    } else {
      try await channel.link.write(page, to: .antFitnessEquipment)
    }
    try await channel.clock.sleep(until: next)
  }
}
