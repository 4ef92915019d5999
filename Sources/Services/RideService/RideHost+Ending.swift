import BLECore
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// How a ride ended. One that was not running has only its id and its activity's.
package struct RideEnd: JSONObject {
  package let id: String
  package let activityId: String?
  let last: LiveRide?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("activity_id", "Absent if the clock never ran, or with a warning", \.activityId)
    fields.includeIfPresent(\.last)
  }
}

extension RideHost {
  /// Ends and saves a ride, whether it is running or was interrupted.
  package func finish(_ id: String) async throws -> RideEnd {
    if let ride = running[id] {
      await ride.session.perform(.stop)
      let result = await ride.result()
      // It may have been set aside meanwhile.
      if result.status.state == .ended {
        return RideEnd(id: id, activityId: result.live.activityId, last: result.live)
      }
    }
    try await radios.clock.withTimePaused { try await finishInterrupted(id) }
    return RideEnd(id: id, activityId: id, last: nil)
  }

  /// Tells the road's owner how far a saved ride got.
  func report(_ course: (any Course)?, choice: CourseChoice?, of id: String) async {
    guard let course, let choice else { return }
    await saveResults(of: id) { [courses] in
      try await courses?.courseEnded(course, choice: choice, activityId: id)
    }
  }

  /// Reports the rides that reach the history late, as from a rescue file, until it is cancelled.
  func keepReportingLateRides() async {
    let finished = store.finishedRides()
    await reportLateRides()
    for await _ in finished { await reportLateRides() }
  }

  func reportLateRides() async {
    guard let courses else { return }
    let rides = try? await radios.clock.withTimePaused { [store] in
      try await store.read { try $0.ridesWithUnsavedResults() }
    }
    for (id, header) in rides ?? [] where running[id] == nil {
      await saveResults(of: id) {
        let saved = try JSON.decode(SavedRide.self, from: header.setup.utf8)
        guard let choice = saved.course, let end = header.courseEnd else { return }
        let course = try await courses.makeCourse(
          choice: choice, athleteId: header.athleteId, setup: saved.setup,
          progress: JSON.decode(CourseProgress.self, from: end.utf8))
        try await courses.courseEnded(course, choice: choice, activityId: id)
      }
    }
  }

  private func saveResults(of id: String, with save: @escaping @Sendable () async throws -> Void)
    async
  {
    await radios.clock.withTimePaused { [store] in
      do { try await save() } catch {
        // A failing disk may mend, but a road that is deleted or damaged does not come back.
        if error is StoreError || error is CancellationError { return }
      }
      _ = try? await store.write { try $0.noteResultsSaved(ofRide: id) }
    }
  }

  /// Keeps what a morning reading found, if it ran its whole time.
  func saveReading(of result: RideResult) async {
    let header = result.header
    guard header.origin != .replay, let reading = MorningReading(samples: result.activity.samples)
    else { return }
    var dated = DatedReading(reading, on: CalendarDay(local: header.start))
    (dated.rideId, dated.isDemo) = (result.id, header.origin == .demo)
    await radios.clock.withTimePaused { [store, dated] in
      do {
        try await store.write { try $0.add(dated, athleteId: header.athleteId) }
      } catch {
        Console.note("watthouse: warning: the morning reading was not kept: \(error)")
      }
    }
  }

  private func finishInterrupted(_ id: String) async throws {
    var road: (course: (any Course)?, choice: CourseChoice?) = (nil, nil)
    // A ride that has ended already, or whose road is gone, has nothing to report.
    if let resumed = try? await store.resumeRide(id) {
      if let (saved, checkpoint) = try? resumed.decoded() {
        road.choice = saved.course
        road.course = try? await course(
          saved.course, athleteId: resumed.header.athleteId, setup: saved.setup,
          progress: checkpoint.courseProgress)
      }
      await resumed.journal.suspend()
    }
    try await store.closeRide(id)
    await report(road.course, choice: road.choice, of: id)
  }
}
