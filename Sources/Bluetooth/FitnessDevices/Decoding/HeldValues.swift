import FitnessUnits

/// One protocol's values, each of which stands until it is replaced or grows stale.
struct HeldValues {
  typealias Field<Value> = WritableKeyPath<Readings, Value?>

  private struct Hold {
    let expiry: Duration
    let apply: (inout Readings) -> Void
  }

  static let freshness = Readings.lifetime

  /// When the packet being decoded arrived.
  private(set) var now = Duration.zero
  private(set) var settings = DeviceSettings()
  /// What the packet being decoded itself carries.
  var carried = Readings()
  /// The beats that the packet being decoded brings to light. They are never held.
  var newBeats: [Duration] = []
  /// The events of the packet being decoded.
  private(set) var events: [AthleteEvent] = []
  /// The buttons that are down.
  private(set) var buttons: Set<String> = []
  /// Whether any packet has told of a button.
  private(set) var hasButtons = false
  /// How far a controller's paddles are moved, in percent.
  var paddles: (left: Int?, right: Int?)
  /// What the packet being decoded tells about the device.
  var facts = DeviceFacts()
  /// Whether the power that is held was estimated.
  var isPowerEstimated = false
  private var holds: [PartialKeyPath<Readings>: Hold] = [:]

  mutating func beginPacket(at time: Duration, settings: DeviceSettings) {
    (now, self.settings) = (time, settings)
    (carried, newBeats, events, facts) = (Readings(), [], [], DeviceFacts())
  }

  /// A value that is in the packet. `nil` is the packet's word that the value is unknown.
  mutating func report<Value>(_ field: Field<Value>, _ value: Value?, lasting: Duration = freshness)
  {
    carried[keyPath: field] = value
    derive(field, value, lasting: lasting)
  }

  /// A value that the packet may leave out, in which case the last one stands.
  mutating func report<Value>(
    _ field: Field<Value>, ifSent raw: (some BinaryInteger)?, lasting: Duration = freshness,
    as convert: (Double) -> Value?
  ) {
    if let raw { report(field, convert(Double(raw)), lasting: lasting) }
  }

  /// An event that is in the packet. Controllers repeat themselves, so a button counts only when it
  /// changes.
  mutating func report(_ event: AthleteEvent) {
    switch event {
    case .pressed(let button):
      hasButtons = true
      guard buttons.insert(button).inserted else { return }
    case .released(let button):
      hasButtons = true
      guard buttons.remove(button) != nil else { return }
    default: break
    }
    events.append(event)
  }

  /// A value that takes more than this packet to know.
  mutating func derive<Value>(_ field: Field<Value>, _ value: Value?, lasting: Duration = freshness)
  {
    var alone = Readings()
    alone[keyPath: field] = value
    holds[field] = alone.believable[keyPath: field].map { value in
      Hold(expiry: now + lasting) { $0[keyPath: field] = value }
    }
  }

  /// Replaces a value that the device gives. One that it has never given stays unknown.
  mutating func replace<Value>(_ field: Field<Value>, with value: Value?) {
    if holds[field] != nil { derive(field, value) }
  }

  /// Overrules what a rower goes on sending after the athlete has stopped.
  mutating func markRowerAtRest() {
    replace(\.power, with: Power(watts: 0))
    replace(\.speed, with: Speed(metresPerSecond: 0))
    replace(\.strokeRate, with: Cadence(perMinute: 0))
    replace(\.pacePer500Metres, with: nil)
  }

  /// Writes the values that are still fresh over those of a lesser protocol.
  func apply(to readings: inout Readings, at time: Duration) {
    for hold in holds.values where hold.expiry > time { hold.apply(&readings) }
    if let power = holds[\Readings.power], power.expiry > time {
      readings.isPowerEstimated = isPowerEstimated
    }
  }
}

extension HeartRate {
  /// A machine with no strap sends 0 or 255.
  init?(relayed rate: Double) {
    guard rate != 0, rate != 255 else { return nil }
    self.init(beatsPerMinute: rate)
  }
}
