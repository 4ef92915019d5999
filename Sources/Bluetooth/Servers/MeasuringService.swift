import BLECore
import FitnessUnits

/// A service that sends readings as a fitness device would.
package protocol MeasuringService: GATTService {
  /// The time from one packet to the next.
  var interval: Duration { get }
  /// Notifies the subscribers of what the service can carry. It sends nothing if none of that is known.
  func publish(_ readings: Readings, at time: Duration)
}

extension [any MeasuringService] {
  /// Lets each service publish at its own rate, until the task is cancelled.
  ///
  /// `readings` gives the present values, with the heartbeats of the span that it is passed.
  package func keepPublishing(
    on clock: any Timeline, _ readings: @escaping @Sendable (Range<Duration>) -> Readings?
  ) async {
    await withDiscardingTaskGroup { group in
      for service in self {
        group.addTask {
          var previous = clock.now
          var due = previous + .milliseconds(250)
          while (try? await clock.sleep(until: due)) != nil {
            let now = clock.now
            if let readings = readings(previous..<now) { await service.publish(readings, at: now) }
            previous = now
            due = Swift.max(due + (await service.interval), now)
          }
        }
      }
    }
  }
}

extension Timeline {
  /// Does something on an actor a little later. An indication must follow the write's own response,
  /// and so cannot be sent from the write's handler.
  package func later<Owner: Actor>(
    by delay: Duration = .milliseconds(40), on owner: Owner,
    _ work: @escaping @Sendable (isolated Owner) -> Void
  ) {
    spawn {
      try? await sleep(for: delay)
      await work(owner)
    }
  }
}
