import BLECore
import FitnessServers
import FitnessUnits

/// Offers readings from any source to other apps as standard Fitness Machine, Cycling Power, Speed
/// and Cadence and Heart Rate services, and hands their targets back.
package final class Bridge: Sendable {
  private struct State {
    var readings = Readings()
    var updatedAt: Duration?
    var beats: [(time: Duration, interval: Duration)] = []
  }

  package static let name = "Watthouse"
  /// After this long with no update, nothing is known, and nothing is sent.
  private static let shelfLife = Duration.seconds(3)

  private let peripheral: any Peripheral
  private let clock: any Timeline
  private let state = Locked(State())
  private let outsideTargets = Broadcaster<TrainerTarget?>(limit: 1)
  /// Finishes at the first stroke rate.
  private let firstStroke = Broadcaster<Never>(limit: 1)

  package init(peripheral: any Peripheral, clock: any Timeline) {
    self.peripheral = peripheral
    self.clock = clock
  }

  /// The targets of outside apps from now on, of which only the newest waits. `nil` means that the
  /// app has stopped or left.
  package var targets: AsyncStream<TrainerTarget?> { outsideTargets.subscribe() }

  /// Takes the athlete's present values, from all devices together. Each heartbeat must come once.
  package func update(_ readings: Readings) {
    let now = clock.now
    state.withLock { state in
      let beats = state.beats + readings.rrIntervals.map { (time: now, interval: $0) }
      state = State(readings: readings, updatedAt: now, beats: beats.suffix(16))
    }
    if readings.strokeRate != nil { firstStroke.finish() }
  }

  /// Advertises and serves until the task is cancelled. Throws if the radio cannot.
  ///
  /// Apps take a machine with rower data for a rower, so that is offered only once strokes come.
  package func run(onAir: @escaping @Sendable () -> Void = {}) async throws {
    if state.withLock({ $0.readings.strokeRate == nil }) {
      try await race {
        try await self.serve(isRowing: false, onAir: onAir)
      } against: {
        for await _ in self.firstStroke.subscribe() {}
      }
    }
    if !Task.isCancelled { try await serve(isRowing: true, onAir: onAir) }
  }

  private func serve(isRowing: Bool, onAir: @escaping @Sendable () -> Void) async throws {
    let services: [any MeasuringService] = [
      FitnessMachineService(
        as: .bridge(isRowing: isRowing), clock: clock, onTarget: outsideTargets.send),
      CyclingPowerService(), SpeedCadenceService(), HeartRateService(),
    ]
    let server = await GATTServer(name: Self.name, services: services)
    async let _ = services.keepPublishing(on: clock, readings)
    try await peripheral.serve(server, onAir: onAir)
  }

  @Sendable private func readings(beatsIn span: Range<Duration>) -> Readings? {
    state.withLock { state in
      guard let time = state.updatedAt, clock.now - time <= Self.shelfLife else { return nil }
      var readings = state.readings
      readings.rrIntervals = state.beats.filter { span.contains($0.time) }.map(\.interval)
      return readings
    }
  }
}
