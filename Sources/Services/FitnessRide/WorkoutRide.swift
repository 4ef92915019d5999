import BLECore
import FitnessDevices
import FitnessUnits
import Training
import WatthouseBasics

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Rides a workout on a trainer, an erg or sensors, as the Watthouse app does.
///
/// The clock starts with the pedals and pauses when they stop. With a separate power meter, the
/// trainer is steered so that the meter reads the target. If the cadence collapses, the load lets go
/// until the rider spins up.
public final class WorkoutRide: Sendable {
  private enum Input: Sendable {
    case event(RideEvent)
    case status(DeviceStatus, device: Int)
  }

  private let setup: RideSetup
  private let devices: [FitnessDevice]
  private let inputs: (stream: AsyncStream<Input>, continuation: AsyncStream<Input>.Continuation)
  private let broadcaster = Broadcaster<RideStatus>(limit: 16)
  private let hasRun = Locked(false)

  /// A ride that has not begun. With no workout it is a free ride, which lasts until ``stop()``.
  ///
  /// - Parameters:
  ///   - workout: What to ride.
  ///   - ftp: The power that the rider can hold for an hour, which scales the targets.
  ///   - mass: The rider's, for the speed and the distance.
  ///   - devices: A machine and any sensors, on radios that share a clock.
  public init(
    _ workout: Workout?, ftp: Power, mass: Mass = Mass(kilograms: 75), devices: [FitnessDevice]
  ) {
    setup = RideSetup(workout: workout, ftp: ftp, mass: mass)
    self.devices = devices
    inputs = AsyncStream.makeStream(bufferingPolicy: .bufferingNewest(4096))
  }

  /// The status four times a second, until the ride ends. A slow reader loses the oldest.
  public func statuses() -> AsyncStream<RideStatus> { broadcaster.subscribe() }

  /// Stops the clock and lightens the load, until ``resume()``.
  public func pause() { send(.pause) }
  /// Starts the clock, whether it is paused or waits for the pedals.
  public func resume() { send(.resume) }
  /// Goes on to the workout's next step.
  public func skipStep() { send(.skip) }
  /// Ends the ride, so that ``run()`` returns.
  public func stop() { send(.stop) }

  /// Starts the devices and rides until the workout ends, ``stop()`` is called or the task is
  /// cancelled. It then takes the load off and stops the devices. A ride runs once.
  public func run() async -> FinishedRide {
    let isRepeat = hasRun.withLock { hasRun in
      defer { hasRun = true }
      return hasRun
    }
    precondition(!isRepeat, "a WorkoutRide runs once: make another")
    let clock = devices.first?.clock ?? SystemClock()
    let feeds = devices.indices.map { index in clock.spawn { await self.listen(to: index) } }
    let ticks = clock.spawn {
      while (try? await clock.sleep(for: .milliseconds(250))) != nil {
        self.inputs.continuation.yield(.event(.tick))
      }
    }
    var recording = Recording(setup, devices: devices, at: clock.now)
    for await input in inputs.stream {
      switch input {
      case .status(let status, let index): await recording.take(status, of: index, at: clock.now)
      case .event(let event):
        await recording.take(event, at: clock.now)
        if event == .tick { broadcaster.send(recording.status) }
      }
      if recording.ride.state == .ended { break }
    }
    await recording.take(.command(.stop), at: clock.now)
    for task in feeds + [ticks] { task.cancel() }
    for task in feeds { await task.value }
    for device in devices { await device.stop() }
    for (index, device) in devices.enumerated() { recording.statuses[index] = await device.status }
    broadcaster.send(recording.status)
    broadcaster.finish()
    return FinishedRide(recording.activity, status: recording.status)
  }

  private func send(_ command: RideCommand) { inputs.continuation.yield(.event(.command(command))) }

  private func listen(to index: Int) async {
    let events = await devices[index].events()
    await devices[index].start()
    for await event in events {
      if case .status(let status) = event {
        inputs.continuation.yield(.status(status, device: index))
      } else if case .packet(let packet) = event, case .success = packet.carried {
        inputs.continuation.yield(.event(.readings(packet.readings, from: String(index))))
      }
    }
  }
}

/// The ride's value, with what it has recorded. A device's id in it is the device's index.
private struct Recording {
  private(set) var ride: Ride
  var statuses: [Int: DeviceStatus] = [:]
  private let devices: [FitnessDevice]
  private let origin: Duration
  private var start: Int?
  private var samples: [Sample] = []

  init(_ setup: RideSetup, devices: [FitnessDevice], at origin: Duration) {
    (ride, self.devices, self.origin) = (Ride(setup), devices, origin)
  }

  var status: RideStatus {
    var status = ride.status
    status.isLoadStuck = statuses.values.contains(where: \.isLoadStuck)
    return status
  }

  var activity: Activity {
    var activity = Activity(
      name: ride.setup.workout?.name, start: start, sport: ride.sport, samples: samples)
    activity.isPowerEstimated = ride.isPowerEstimated
    activity.erg = ride.ergRecord
    return activity
  }

  mutating func take(_ status: DeviceStatus, of index: Int, at time: Duration) async {
    let old = statuses.updateValue(status, forKey: index)
    let wasReady = old?.state == .ready
    if status.state != .ready {
      if wasReady { await take(.deviceLost(String(index)), at: time) }
    } else if !wasReady || old?.kinds != status.kinds || old?.capabilities != status.capabilities {
      await take(
        .device(
          String(index), kinds: status.kinds, capabilities: status.capabilities, name: status.name),
        at: time)
    }
  }

  mutating func take(_ event: RideEvent, at time: Duration) async {
    for effect in ride.handle(event, at: time - origin) {
      switch effect {
      case .target(let target, let id): if let index = Int(id) { await devices[index].set(target) }
      case .started: start = Int(Date().timeIntervalSince1970)
      case .sample(let sample): samples.append(sample)
      case .program, .cue, .slept, .ended: break
      }
    }
  }
}
