import BLECore
import FitnessProfiles
import FitnessUnits

extension Driver {
  static let antPower = Driver(
    kind: .power, advertised: [Characteristic.antPower.uuid],
    characteristics: [Characteristic.antPower.uuid], decoder: { _, _ in ANTPowerDecoder() },
    controller: { $0.canWrite(.antPower) ? ANTPowerController(channel: $0) : nil })
}

/// The latest event of one kind of page. A meter can mix kinds, and each counts for itself.
private struct EventBaseline<Page> {
  enum Change {
    case unknown
    case stopped
    case advanced(from: Page, events: Double)
  }

  private var last: (page: Page, count: UInt8, time: Duration)?

  mutating func advance(to page: Page, count: UInt8, at now: Duration) -> Change {
    let previous = last
    if let previous, previous.count == count {
      return now - previous.time >= HeldValues.freshness ? .stopped : .unknown
    }
    last = (page, count, now)
    // The summed periods wrap after 32 s.
    guard let previous, now - previous.time < .seconds(32) else { return .unknown }
    return .advanced(from: previous.page, events: Double(count &- previous.count))
  }
}

private struct ANTPowerDecoder: PacketDecoder {
  private var power = EventBaseline<ANTPowerPage.Power>()
  private var wheel = EventBaseline<ANTPowerPage.Torque>()
  private var crank = EventBaseline<ANTPowerPage.Torque>()
  private var frequency = EventBaseline<ANTPowerPage.TorqueFrequency>()
  private var offsetHertz: Double?

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    switch try ANTPowerPage(bytes: packet.bytes) {
    case .power(let page): take(page, into: &values)
    case .wheelTorque(let page): take(page, isWheel: true, into: &values)
    case .crankTorque(let page): take(page, isWheel: false, into: &values)
    case .torqueFrequency(let page): take(page, into: &values)
    case .frequencyOffset(let hertz): offsetHertz = Double(hertz)
    case .common(let page): values.facts.learn(from: page)
    case .zeroOffsetRequest, .zeroOffsetResult: break
    }
  }

  private mutating func take(_ page: ANTPowerPage.Power, into values: inout HeldValues) {
    values.report(\.power, Power(watts: Double(page.powerWatts)))
    values.report(\.cadence, ifSent: page.cadencePerMinute, as: Cadence.init)
    values.report(\.pedalBalancePercent, ifSent: page.balancePercent) {
      $0 > 100 ? nil : page.isBalanceRight ? 100 - $0 : $0
    }
    if case .stopped = power.advance(to: page, count: page.eventCount, at: values.now) {
      stop(&values)
    }
  }

  private mutating func take(
    _ page: ANTPowerPage.Torque, isWheel: Bool, into values: inout HeldValues
  ) {
    values.report(\.cadence, ifSent: page.cadencePerMinute, as: Cadence.init)
    let change =
      isWheel
      ? wheel.advance(to: page, count: page.eventCount, at: values.now)
      : crank.advance(to: page, count: page.eventCount, at: values.now)
    var (perSecond, torque) = (0.0, 0.0)
    switch change {
    case .unknown: return
    case .stopped: stop(&values)
    case .advanced(let last, let events):
      let seconds = Double(page.accumulatedPeriodTicks &- last.accumulatedPeriodTicks) / 2048
      torque = Double(page.accumulatedTorque32nds &- last.accumulatedTorque32nds) / 32 / events
      // A meter that makes its events by the clock adds no period while nothing turns.
      if seconds > 0 { perSecond = events / seconds }
    }
    guard derivePower(torque: torque, perSecond: perSecond, into: &values) else { return }
    if isWheel {
      let circumference = values.settings.wheelCircumference.metres
      values.derive(\.speed, Speed(metresPerSecond: perSecond * circumference))
    } else if page.cadencePerMinute == nil {
      values.derive(\.cadence, Cadence(perMinute: perSecond * 60))
    }
  }

  private mutating func take(_ page: ANTPowerPage.TorqueFrequency, into values: inout HeldValues) {
    switch frequency.advance(to: page, count: page.eventCount, at: values.now) {
    case .unknown: break
    case .stopped: stop(&values)
    case .advanced(let last, let events):
      let seconds = Double(page.timeTicks &- last.timeTicks) / 2000
      guard seconds > 0, Readings.Limit.turnsPerMinute.contains(events / seconds * 60) else {
        return
      }
      values.derive(\.cadence, Cadence(perMinute: events / seconds * 60))
      // The crank tells its offset while the rider coasts. Until then the power is unknown.
      guard let offsetHertz, page.slopeTenths > 0 else { return }
      let hertz = Double(page.torqueTicks &- last.torqueTicks) / seconds - offsetHertz
      let torque = max(hertz, 0) * 10 / Double(page.slopeTenths)
      _ = derivePower(torque: torque, perSecond: events / seconds, into: &values)
    }
  }

  /// Returns whether the result was believable. If not, the sums were reset.
  private func derivePower(torque: Double, perSecond: Double, into values: inout HeldValues) -> Bool
  {
    let watts = torque * 2 * .pi * perSecond
    guard Readings.Limit.watts.contains(watts) else { return false }
    values.derive(\.power, Power(watts: watts))
    return true
  }

  private func stop(_ values: inout HeldValues) {
    values.derive(\.power, Power(watts: 0))
    values.derive(\.cadence, Cadence(perMinute: 0))
  }
}

private struct ANTPowerController: Controller {
  let channel: ControlChannel

  func open() -> Abilities { Abilities(calibrations: [.zeroOffset]) }

  func calibrate(_ calibration: Calibration, progress: @escaping Progress) async throws
    -> CalibrationStep
  {
    progress(.keepStill)
    return try await channel.request(answeredOn: .antPower, within: Self.zeroOffsetLimit) {
      try await channel.link.write(.zeroOffsetRequest, to: .antPower)
    } until: { page -> CalibrationStep? in
      switch page {
      case .zeroOffsetResult(true, let offset): .finished(offset: Int(offset), spinDownTime: nil)
      case .frequencyOffset(let hertz): .finished(offset: Int(hertz), spinDownTime: nil)
      case .zeroOffsetResult(false, _): throw DeviceError.calibrationFailed(.zeroOffset)
      default: nil
      }
    }
  }
}
