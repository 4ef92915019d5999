import BLECore
import WatthouseBasics

/// A sensor's first contact.
package struct Punch: Hashable, Sendable {
  package let target: Int
  /// On the board's clock.
  package let time: Duration
}

/// Targets that light up and sense punches. The board stamps both on a clock of its own, so that
/// neither the radio nor a busy processor enters a reaction time.
package protocol ReflexBoard: Sendable {
  var targetCount: Int { get }
  /// Lights these targets and no others, and returns when it did.
  @discardableResult func light(_ targets: [Int]) -> Duration
  /// Every punch up to this moment that has not been taken yet, oldest first.
  func takePunches() -> [Punch]
  /// Signals whenever there may be a punch to take.
  func activity() -> AsyncStream<Void>
}

/// A board with no hardware: a program is told of its lights, and throws its punches.
package final class VirtualBoard: ReflexBoard {
  /// One lighting of one target.
  package struct Flash: Hashable, Sendable {
    /// Counts the board's flashes, from 0.
    package let number: Int
    package let target: Int
    /// A second light, which makes this a signal not to hit.
    package let decoy: Int?
    let time: Duration
  }

  private struct State {
    var latest: Flash?
    var isLit = false
    var punches: [Punch] = []
  }

  package let targetCount: Int
  private let clock: any Timeline
  private let onLight: @Sendable (Flash?, VirtualBoard) -> Void
  private let state = Locked(State())
  private let signals = Broadcaster<Void>(limit: 1)

  /// `onLight` gets `nil` when the board goes dark.
  package init(
    targetCount: Int, clock: any Timeline,
    onLight: @escaping @Sendable (Flash?, VirtualBoard) -> Void
  ) {
    self.targetCount = targetCount
    self.clock = clock
    self.onLight = onLight
  }

  /// Punches a target this long after a flash. It is ignored if another flash has come since.
  package func punch(_ target: Int, _ reaction: Duration, afterFlash number: Int) {
    state.withLock { state in
      guard let flash = state.latest, flash.number == number, state.punches.isEmpty else { return }
      state.punches = [Punch(target: target, time: flash.time + reaction)]
    }
    signals.send(())
  }

  /// Punches a target at this moment. It is ignored if a light has come on meanwhile.
  package func punchInTheDark(_ target: Int) {
    let punch = Punch(target: target, time: clock.now)
    state.withLock { if !$0.isLit { $0.punches = [punch] } }
    signals.send(())
  }

  @discardableResult
  package func light(_ targets: [Int]) -> Duration {
    let now = clock.now
    let flash = state.withLock { state -> Flash? in
      state.isLit = false
      guard let target = targets.first else { return nil }
      let flash = Flash(
        number: (state.latest?.number ?? -1) + 1, target: target, decoy: targets.dropFirst().first,
        time: now)
      state = State(latest: flash, isLit: true)
      return flash
    }
    onLight(flash, self)
    return now
  }

  package func takePunches() -> [Punch] {
    state.withLock { state in
      defer { state.punches = [] }
      return state.punches
    }
  }

  package func activity() -> AsyncStream<Void> { signals.subscribe() }
}
