import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseServers

/// A trainer that speaks FE-C in the Tacx wrapping.
actor TacxService: MeasuringService {
  private typealias Page = FitnessEquipmentPage

  static let uuid = BluetoothUUID.tacxService
  let interval = Duration.milliseconds(250)
  @Served(.tacxData) private var message = TacxMessage(.general(.init()))

  private let rider: SimulatedRider
  private let clock: any Timeline
  private var trainer = Page.Trainer()
  private var lastCommand = Page.CommandStatus()
  private var metres = 0.0
  private var pagesSent = 0
  private var calibration: (modes: Page.CalibrationModes, pagesLeft: Int)?

  init(rider: SimulatedRider, clock: any Timeline) {
    self.rider = rider
    self.clock = clock
    trainer.needsUser = true
  }

  var attributes: [any Attribute] { [$message, Characteristic.tacxControl.onWrite(take)] }

  func publish(_ readings: Readings, at time: Duration) {
    let speed = readings.speed?.metresPerSecond ?? 0
    let state: Page.State = speed > 0 ? .inUse : .ready
    metres += speed * interval.inSeconds
    pagesSent += 1
    if pagesSent.isMultiple(of: 2) {
      var general = Page.General()
      general.elapsedQuarterSeconds = UInt8(truncatingIfNeeded: pagesSent)
      general.distanceMetres = UInt8(truncatingIfNeeded: Int(saturating: metres))
      general.sendsDistance = true
      general.speedMillimetresPerSecond = UInt16(saturating: speed * 1000)
      general.state = state
      message = TacxMessage(.general(general))
    } else {
      let watts = min(UInt16(saturating: readings.power?.watts ?? 0), 0xFFE)
      trainer.eventCount &+= 1
      trainer.accumulatedWatts &+= watts
      trainer.powerWatts = watts
      trainer.cadencePerMinute = readings.cadence.map { UInt8(saturating: $0.perMinute) }
      trainer.state = state
      message = TacxMessage(.trainer(trainer))
    }
    calibrate()
  }

  private func take(_ written: TacxMessage) {
    switch written.page {
    case .basicResistance(let halfPercent):
      apply(.resistance(fraction: Double(min(halfPercent, 200)) / 200), from: written.page)
    case .targetPower(let quarterWatts):
      apply(.power(Power(watts: Double(quarterWatts) / 4)), from: written.page)
    case .track(let track):
      let percent = track.offsetGradeHundredths.map { Double(Int($0) - 20_000) / 100 } ?? 0
      apply(.grade(Grade(percent: percent)), from: written.page)
    case .user: trainer.needsUser = false
    case .calibration(let request):
      calibration = (request.modes, 36)
      if request.modes.isEmpty { calibration = nil }
    case .common(.request(page: 54)): answer(.capabilities(Page.Capabilities()))
    case .common(.request(page: 71)): answer(.commandStatus(lastCommand))
    default: break
    }
  }

  private func apply(_ target: TrainerTarget, from page: Page) {
    rider.load = target
    let bytes = page.bytes
    lastCommand.page = bytes[0]
    lastCommand.sequence = lastCommand.sequence.map { ($0 + 1) % 255 } ?? 0
    lastCommand.status = 0
    lastCommand.data = (try? UInt32(bytes: Array(bytes[4...]))) ?? .max
  }

  private func answer(_ page: Page) { clock.later(on: self) { $0.message = TacxMessage(page) } }

  /// Three seconds to reach the speed, and six to run down.
  private func calibrate() {
    guard let (modes, pagesLeft) = calibration else { return }
    calibration = pagesLeft == 0 ? nil : (modes, pagesLeft - 1)
    if pagesLeft == 24 { rider.coast(for: .seconds(6)) }
    if pagesLeft == 0 {
      var result = Page.Calibration()
      result.modes = modes
      if modes.contains(.zeroOffset) { result.zeroOffset = 512 }
      if modes.contains(.spinDown) { result.spinDownMilliseconds = 6000 }
      message = TacxMessage(.calibration(result))
    } else if pagesLeft.isMultiple(of: 4) {
      var progress = Page.CalibrationProgress()
      progress.pending = modes
      progress.speedCondition = pagesLeft > 24 ? 1 : 2
      progress.targetSpeedMillimetresPerSecond = 8000
      message = TacxMessage(.calibrationProgress(progress))
    }
  }
}
