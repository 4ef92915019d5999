import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseServers

actor PM5InformationService: GATTService {
  static let uuid = BluetoothUUID.pm5InformationService
  private let machine: PM5.MachineType

  init(machine: PM5.MachineType) { self.machine = machine }

  var attributes: [any Attribute] {
    [
      Characteristic.pm5ModelNumber.constant("Simulated PM5"),
      Characteristic.pm5ManufacturerName.constant("Watthouse"),
      Characteristic.pm5MachineType.constant(machine),
    ]
  }
}

actor PM5DataService: MeasuringService {
  static let uuid = BluetoothUUID.pm5DataService
  @Served(.pm5SampleRate) private var sampleRate = .everyHalfSecond
  @Served(.pm5GeneralStatus) private var generalStatus = .init()
  @Served(.pm5AdditionalStatus) private var additionalStatus = .init()
  @Served(.pm5SplitStatus) private var splitStatus = .init()
  @Served(.pm5Stroke) private var stroke = .init()
  @Served(.pm5AdditionalStroke) private var additionalStroke = .init()
  @Served(.pm5Split) private var split = .init()
  @Served(.pm5AdditionalSplit) private var additionalSplit = .init()
  @Served(.pm5Summary) private var summary = .init()
  @Served(.pm5AdditionalSummary) private var additionalSummary = .init()
  @Served(.pm5ForceCurve) private var forceCurve = .init()
  @Served(.pm5Multiplexed) private var multiplexed = .generalStatus(.init())

  private let machine: PM5.MachineType
  private let isNotifying: @Sendable (BluetoothUUID) -> Bool
  private var piece: ErgPiece
  private var screen = PM5Screen()
  private var isTerminating = false

  /// A record is multiplexed unless `isNotifying` says that its own characteristic has a subscriber.
  init(machine: PM5.MachineType, isNotifying: @escaping @Sendable (BluetoothUUID) -> Bool) {
    self.machine = machine
    self.isNotifying = isNotifying
    piece = ErgPiece(on: machine)
  }

  var interval: Duration { .milliseconds([1000, 500, 250, 100][Int(sampleRate.rawValue)]) }

  var attributes: [any Attribute] {
    [
      $sampleRate.onWrite(check), $generalStatus, $additionalStatus, $splitStatus, $stroke,
      $additionalStroke, $split, $additionalSplit, $summary, $additionalSummary, $forceCurve,
      $multiplexed,
    ]
  }

  func publish(_ readings: Readings, at time: Duration) {
    for record in piece.advance(readings, by: interval.inSeconds, to: time) { send(record) }
  }

  /// Returns the command that is to be carried out after ``PM5Screen/delay``.
  func take(_ frame: CSAFEFrame) -> PM5Screen.Command? {
    let command = screen.take(frame, isWaiting: piece.isWaiting && !isTerminating)
    if case .terminate = command { isTerminating = true }
    return command
  }

  /// Starts time and distance afresh, as a monitor does for each workout.
  func carryOut(_ command: PM5Screen.Command) {
    switch command {
    case .terminate:
      if !piece.isWaiting { for record in piece.summary { send(record) } }
      (piece, isTerminating) = (ErgPiece(on: machine), false)
    case .show(let workout): piece = ErgPiece(on: machine, showing: workout)
    }
  }

  private func check(_ rate: PM5.SampleRate) throws(ATTError) {
    guard rate.rawValue <= PM5.SampleRate.everyTenthSecond.rawValue else { throw .valueNotAllowed }
  }

  private func send(_ record: PM5.Record) {
    func offer<Value>(_ value: Value, on own: Served<Value>) {
      own.wrappedValue = value
      if !isNotifying(own.uuid) { multiplexed = record }
    }
    switch record {
    case .generalStatus(let value): offer(value, on: $generalStatus)
    case .additionalStatus(let value): offer(value, on: $additionalStatus)
    case .splitStatus(let value): offer(value, on: $splitStatus)
    case .stroke(let value): offer(value, on: $stroke)
    case .additionalStroke(let value): offer(value, on: $additionalStroke)
    case .split(let value): offer(value, on: $split)
    case .additionalSplit(let value): offer(value, on: $additionalSplit)
    case .summary(let value): offer(value, on: $summary)
    case .additionalSummary(let value): offer(value, on: $additionalSummary)
    case .forceCurve(let value): forceCurve = value
    default: multiplexed = record
    }
  }
}

/// Acknowledges every whole CSAFE frame.
actor PM5ControlService: GATTService {
  static let uuid = BluetoothUUID.pm5ControlService
  @Served(.pm5Answers) private var answer = []

  private let data: PM5DataService
  private let rider: SimulatedRider
  private let clock: any Timeline
  private var assembler = CSAFEAssembler()
  /// Ready and accepted. The top bit flips with each frame.
  private var status: UInt8 = 0x01

  init(data: PM5DataService, rider: SimulatedRider, clock: any Timeline) {
    self.rider = rider
    self.data = data
    self.clock = clock
  }

  var attributes: [any Attribute] { [$answer, Characteristic.pm5Commands.onWrite(take)] }

  private func take(_ piece: [UInt8]) {
    for frame in assembler.add(piece) {
      status ^= 0x80
      clock.spawn { [status] in await self.obey(frame, answering: status) }
    }
  }

  private func obey(_ frame: CSAFEFrame, answering status: UInt8) async {
    let command = await data.take(frame)
    clock.later(on: self) { $0.answer = CSAFEFrame(contents: [status]).bytes }
    guard let command else { return }
    // The athlete waits for the next workout to show.
    if case .terminate = command { rider.coast(for: .seconds(6)) }
    clock.later(by: PM5Screen.delay, on: data) { $0.carryOut(command) }
  }
}
