import BLECore
import FitnessUnits
import WatthouseBasics

/// The person behind a set of simulated devices, who pedals from the start and responds to the load.
///
/// Power follows the load within a few seconds and the pulse within a minute or two, both with a
/// little noise that is the same on every run.
public final class SimulatedRider: Sendable {
  /// What the rider is doing.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Activity: Hashable, Sendable {
    /// Follows a power target, and otherwise works at the rider's ``SimulatedRider/effort``.
    case pedalling
    /// Has stopped. Power and cadence fall to 0, and the wheel runs down.
    case stopped
    /// Is tired: under a power target above the effort, the cadence sinks to 30 rpm.
    case stalling
  }

  private let clock: any Timeline
  private let model: Locked<RiderModel>

  init(seed: UInt64, clock: any Timeline) {
    self.clock = clock
    model = Locked(RiderModel(seed: seed, at: clock.now))
  }

  /// What the rider is doing.
  public var activity: Activity {
    get { now { $0.activity } }
    set { now { $0.activity = newValue } }
  }

  /// The power on a level road, 150 W at first. A climb or a brake raises it.
  public var effort: Power {
    get { now { $0.effort } }
    set { now { $0.effort = newValue } }
  }

  /// A pulse to keep to, with even beats. With `nil`, the pulse follows the power.
  public var steadyHeartRate: HeartRate? {
    get { now { $0.heldHeartRate } }
    set { now { $0.heldHeartRate = newValue } }
  }

  /// The target that one of the rider's trainers has last taken, or `nil` if there is none.
  public internal(set) var load: TrainerTarget? {
    get { now { $0.load } }
    set { now { $0.load = newValue } }
  }

  /// The rider follows it until a trainer holds a power, or it is withdrawn.
  package func follow(_ instruction: Instruction?) { now { $0.instruction = instruction } }

  func coast(for duration: Duration) { now { $0.coastsUntil = clock.now + duration } }

  func readings(beatsIn span: Range<Duration>) -> Readings { now { $0.readings(beatsIn: span) } }

  /// The rider has no timer, and catches up with the clock whenever anyone looks.
  private func now<Result>(_ body: (inout RiderModel) -> Result) -> Result {
    model.withLock { model in
      model.advance(to: clock.now)
      return body(&model)
    }
  }
}
