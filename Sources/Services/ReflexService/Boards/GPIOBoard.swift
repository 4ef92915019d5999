import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseSystemCalls

/// LEDs and punch sensors on GPIO lines. Times are the kernel's.
package final class GPIOBoard: ReflexBoard {
  /// The lines are in target order, as many for LEDs as for sensors.
  package struct Wiring: Sendable {
    let chip: String
    package let leds: [Int]
    package let sensors: [Int]
    let areSensorsActiveLow: Bool
    let debounce: Duration

    package init(
      chip: String, leds: [Int], sensors: [Int], areSensorsActiveLow: Bool, debounce: Duration
    ) {
      self.chip = chip
      self.leds = leds
      self.sensors = sensors
      self.areSensorsActiveLow = areSensorsActiveLow
      self.debounce = debounce
    }
  }

  package let targetCount: Int
  private let leds: OutputLines
  private let sensors: InputLines
  private let debouncer: Locked<Debouncer>
  private let signals = Broadcaster<Void>(limit: 1)
  private let failure = Locked<GPIOError?>(nil)
  private let failed = Broadcaster<Never>(limit: 1)

  package init(_ wiring: Wiring) throws(GPIOError) {
    let chip = try GPIOChip(path: wiring.chip)
    targetCount = wiring.leds.count
    debouncer = Locked(Debouncer(quietTime: wiring.debounce))
    leds = try chip.outputs(wiring.leds)
    sensors = try chip.inputs(wiring.sensors, activeLow: wiring.areSensorsActiveLow) { [signals] in
      signals.send(())
    }
  }

  /// Runs the work, cancels it and throws if the chip fails, and leaves the LEDs off.
  package func whileWorking(_ work: @escaping @Sendable () async throws -> Void) async throws {
    defer { light([]) }
    try await race(work) {
      for await _ in self.failed.subscribe() {}
      if let failure = self.failure.withLock({ $0 }) { throw failure }
    }
  }

  /// The targets whose sensors report a punch at this moment.
  package func pressedTargets() throws(GPIOError) -> [Int] { try sensors.activeIndices() }

  @discardableResult
  package func light(_ targets: [Int]) -> Duration {
    // The clock is read first: a process is most often put aside as a system call returns.
    let now = GPIOChip.now
    do { try leds.raise(only: targets) } catch { fail(error) }
    return now
  }

  package func takePunches() -> [Punch] {
    var edges: [InputLines.Edge] = []
    do { edges = try sensors.takeEdges() } catch { fail(error) }
    return debouncer.withLock { debouncer in
      edges.compactMap { debouncer.punch(target: $0.index, isPressed: $0.isActive, at: $0.time) }
    }
  }

  package func activity() -> AsyncStream<Void> { signals.subscribe() }

  private func fail(_ error: GPIOError) {
    failure.withLock { $0 = error }
    failed.finish()
  }
}
