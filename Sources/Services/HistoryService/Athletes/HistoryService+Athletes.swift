import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

extension HistoryService {
  /// The first is the default athlete.
  package func athletes() async throws -> [Athlete] { try await store.read { try $0.athletes() } }

  package func athlete(id: Int) async throws -> Athlete {
    try await store.read { try $0.athlete(id: id) }
  }

  package func addAthlete(_ changes: AthleteChanges) async throws -> Athlete {
    try await store.write { try changes.save(Athlete(name: ""), in: $0) }
  }

  package func changeAthlete(id: Int, _ changes: AthleteChanges) async throws -> Athlete {
    try await store.write { try changes.save($0.athlete(id: id), in: $0) }
  }

  /// Removes an athlete for good. It refuses one who has activities, unless told to take those too.
  package func removeAthlete(id: Int, withActivities: Bool) async throws {
    let refusal = "this athlete is riding or importing: end the ride, or let the import finish"
    let files = try await store.unlessHeld(.athlete(id), refusal: refusal) {
      try await write { records in
        guard try withActivities || records.records(athleteId: id, limit: 1).isEmpty else {
          throw Refusal.conflict(
            "this athlete has activities: add with_activities=true to remove those too")
        }
        let files = try athleteFiles(records, id)
        try records.removeAthlete(id: id)
        return files
      }
    }
    for path in files { Files.remove(path) }
  }

  package func removeMeasurement(
    _ kind: Athlete.Measurement.Kind?, for sport: Sport, on day: CalendarDay?, athleteId: Int
  ) async throws {
    try await store.write { records in
      let entry = try records.athlete(id: athleteId).measurements.first {
        $0.day == day && $0.kind == kind && [nil, sport].contains($0.sport)
      }
      guard let entry else { throw Refusal.notFound("the athlete has no such value on that day") }
      try records.remove(entry, athleteId: athleteId)
    }
  }

  /// Makes the result of an activity's test its athlete's FTP from now on.
  package func acceptTest(of activityId: String) async throws -> Athlete {
    try await write { records in
      try records.acceptTest(of: activityId)
      return try records.athlete(id: records.record(id: activityId).athleteId)
    }
  }

  package func pastFTPs(athleteId: Int) async throws -> [PastFTP] {
    try await read { try $0.pastFTPs(athleteId: athleteId) }
  }

  /// Takes the offers of these activities, or with `nil`, all.
  package func acceptPastFTPs(athleteId: Int, of activityIds: [String]?) async throws -> Athlete {
    try await write { records in
      let offers = try records.pastFTPs(athleteId: athleteId)
      let wanted = Set(activityIds ?? offers.map(\.activityId))
      if let unknown = wanted.subtracting(offers.map(\.activityId)).min() {
        throw Refusal.conflict("activity \(unknown) offers no FTP: list the offers again")
      }
      for offer in offers where wanted.contains(offer.activityId) {
        try records.record(offer.entry, athleteId: athleteId)
      }
      return try records.athlete(id: athleteId)
    }
  }
}
