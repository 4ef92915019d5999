import BLECore
import FitnessProfiles
import WatthouseBasics

/// Programs workouts into a PM5. The monitor acknowledges frames that it then ignores, so only its
/// status shows what it has done.
struct PM5Controller: Controller {
  /// A screen command is carried out up to about 2 s after it was acknowledged.
  private static let screenDelay = Duration.seconds(2.5)
  private static let statusLimit = Duration.seconds(8)

  let channel: ControlChannel

  func open() -> Abilities { Abilities(takesWorkouts: true) }

  func program(_ workout: PM5.Workout) async throws {
    guard workout.fitsMonitor else { throw DeviceError.workoutRefused }
    try await channel.subscribe(to: .pm5Answers)
    try await terminate()
    for frame in workout.frames {
      guard try await exchange(frame).isAccepted else { throw DeviceError.workoutRefused }
    }
    try await awaitStatus(in: channel.listen()) { workout.isShown(by: $0) }
  }

  /// Returns once the monitor is waiting, with no terminate still to be carried out.
  private func terminate() async throws {
    let packets = channel.listen()
    // A monitor with no workout to end may refuse this.
    _ = try await exchange(PM5.Workout.termination)
    let (surelyDone, wasBusy) = (channel.clock.now + Self.screenDelay, Locked(false))
    try await awaitStatus(in: packets) { status in
      wasBusy.withLock { wasBusy in
        wasBusy = wasBusy || status.workoutState != .waiting
        return status.workoutState == .waiting && (wasBusy || channel.clock.now >= surelyDone)
      }
    }
  }

  private func awaitStatus(
    in packets: AsyncStream<Packet>, _ isWanted: @escaping @Sendable (PM5.GeneralStatus) -> Bool
  ) async throws {
    do {
      _ = try await channel.first(in: packets, within: Self.statusLimit) { packet -> Bool? in
        guard case .generalStatus(let status) = try? PM5.Record(packet) else { return nil }
        return isWanted(status) ? true : nil
      }
    } catch BluetoothError.timedOut {
      throw DeviceError.workoutRefused
    }
  }

  private func exchange(_ frame: CSAFEFrame) async throws -> CSAFEFrame {
    let assembler = Locked(CSAFEAssembler())
    return try await channel.request(answeredOn: .pm5Answers, within: .seconds(3)) {
      for piece in frame.pieces { try await channel.link.write(piece, to: .pm5Commands) }
    } until: { piece in
      assembler.withLock { $0.add(piece).first }
    }
  }
}
