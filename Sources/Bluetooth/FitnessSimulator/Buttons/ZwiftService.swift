import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseServers

extension SimulatedController {
  private static let shifters = ["right_shift_upper", "left_shift_upper"]

  static let zwiftClick = Self(id: "zwift-click", name: "Zwift Click Demo", buttons: shifters) {
    ZwiftService(.click, clock: $0)
  }
  static let lockedZwiftClick = Self(
    id: "zwift-click-locked", name: "Zwift Click Locked", buttons: ["left_shift_upper"]
  ) { ZwiftService(.lockedClick, clock: $0) }
  static let zwiftPlayLeft = Self(
    id: "zwift-play-left", name: "Zwift Play Demo L", buttons: Zwift.playButtons(isLeft: true)
  ) { ZwiftService(.play(isLeft: true), clock: $0) }
  static let zwiftPlayRight = Self(
    id: "zwift-play-right", name: "Zwift Play Demo R", buttons: Zwift.playButtons(isLeft: false)
  ) { ZwiftService(.play(isLeft: false), clock: $0) }
  static let zwiftRide = Self(
    id: "zwift-ride", name: "Zwift Ride Demo",
    buttons: shifters + Zwift.buttons.filter { !shifters.contains($0) }
  ) { ZwiftService(.ride, clock: $0) }
}

/// It says nothing until it is greeted. Then it repeats its buttons while one is held, and for a
/// second more.
private actor ZwiftService: ButtonService, MeasuringService {
  enum Model: Equatable {
    case click, lockedClick, ride
    case play(isLeft: Bool)
  }

  static let uuid = Zwift.service
  let interval = Duration.milliseconds(110)
  @Served(Zwift.events) private var event: [UInt8] = []
  @Served(Zwift.answers) private var answer: [UInt8] = []

  private let model: Model
  private let clock: any Timeline
  private var greetedAt: Duration?
  private var held: Set<String> = []
  private var repeatsUntil = Duration.zero
  private var ticks = 0

  init(_ model: Model, clock: any Timeline) {
    self.model = model
    self.clock = clock
  }

  var attributes: [any Attribute] { [$event, $answer, Zwift.requests.onWrite(take)] }

  func set(_ button: String, isDown: Bool) {
    if isDown { held.insert(button) } else { held.remove(button) }
    repeatsUntil = clock.now + .seconds(1)
    send(state)
  }

  func publish(_ readings: Readings, at time: Duration) {
    ticks += 1
    if !held.isEmpty || time < repeatsUntil { send(state) } else if ticks % 9 == 0 { send([0x15]) }
    if ticks % 45 == 1 { send([0x19, 0x10, 94]) }
  }

  func clientDisconnected() { (greetedAt, held) = (nil, []) }

  private func take(_ request: [UInt8]) {
    guard request == Zwift.greeting else { return }
    (greetedAt, ticks) = (clock.now, 0)
    clock.later(on: self) {
      $0.answer = Zwift.greeting + ($0.model == .ride ? [] : [0x01, 0x03])
      if $0.model == .lockedClick { $0.send([0xFF, 0x03, 0x00, 0x0A, 0x21]) }
    }
  }

  private func send(_ bytes: [UInt8]) {
    guard let greetedAt, model != .lockedClick || clock.now < greetedAt + .seconds(60) else {
      return
    }
    event = bytes
  }

  private var state: [UInt8] {
    func fields(_ buttons: [String], from first: UInt8) -> [UInt8] {
      zip(first..., buttons).flatMap { [$0 << 3, held.contains($1) ? 0 : 1] }
    }
    switch model {
    case .click: return [0x37] + fields(["right_shift_upper", "left_shift_upper"], from: 1)
    case .play(let isLeft):
      let buttons = fields(Zwift.playButtons(isLeft: isLeft), from: 2)
      return [0x07, 0x08, isLeft ? 1 : 0] + buttons + [0x40, 0, 0x48, 0]
    case .ride, .lockedClick:
      var map = UInt32.max
      for (bit, button) in Zwift.buttons.enumerated() where held.contains(button) {
        map ^= 1 << bit
      }
      let varint: [UInt8] = (0..<4).map { UInt8(map >> (7 * $0) & 0x7F) | 0x80 } + [0x0F]
      // A paddle at rest shows a few percent.
      let paddles: [UInt8] = [0x1A, 4, 0x08, 0, 0x10, 12, 0x1A, 4, 0x08, 1, 0x10, 0]
      return [0x23, 0x08] + varint + (model == .ride ? paddles : [])
    }
  }
}
