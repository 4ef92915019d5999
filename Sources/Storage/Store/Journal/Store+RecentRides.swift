import Training
import WatthouseBasics
import WatthouseSQLite

/// An interrupted ride whose rider may still be on the machine.
package struct RecentRide: Sendable {
  package let id: String
  package var header: RideHeader
  /// The Unix time up to which it is known to have run.
  package var interruptedAt: Int { header.start + lastSecond + (header.pause?.seconds ?? 0) }
  fileprivate var lastSecond: Int
}

extension RideHeader {
  /// What no other ride can have at the same time.
  package var exclusiveSubjects: Set<Hold.Subject> {
    origin == .real ? Self.exclusiveSubjects(athleteId: athleteId, devices: devices) : []
  }

  fileprivate static func exclusiveSubjects(athleteId: Int, devices: [Activity.Device])
    -> Set<Hold.Subject>
  {
    let machines = devices.filter { $0.kind?.isMachine == true }
    return Set(machines.map { Hold.Subject.machine($0.id) } + [.rider(athleteId)])
  }
}

extension Store {
  /// The rides on real devices that were interrupted at most `seconds` before `now`, latest first,
  /// unless their athlete or their machine has gone on to another ride.
  ///
  /// One that seems to lie in the future counts too: a Raspberry Pi boots with its clock behind.
  package func ridesInterrupted(within seconds: Int, of now: Int) async throws -> [RecentRide] {
    let ids = try await interruptedRides().filter { $0.origin == .real }.map(\.id)
    // While the disk is still failing, a ride's last moments are only in rescue files.
    let rescued = rescue.abandonedFiles().compactMap { file in
      file.read().map { (id: file.rideId, entry: $0) }
    }
    return try await read { database in
      try ids.compactMap { id -> RecentRide? in
        guard var ride = try database.recentRide(id: id) else { return nil }
        for (_, entry) in rescued.filter({ $0.id == id }) {
          if entry.isFinal { return nil }
          guard entry.runs.last?.lastSecond ?? ride.lastSecond >= ride.lastSecond else { continue }
          ride.lastSecond = entry.runs.last?.lastSecond ?? ride.lastSecond
          if let header = entry.header { ride.header.pause = header.pause }
        }
        guard now - ride.interruptedAt <= seconds else { return nil }
        return try self.isOvertaken(ride, now: now, in: database) ? nil : ride
      }
      .sorted { $0.interruptedAt > $1.interruptedAt }
    }
  }

  private func isOvertaken(_ ride: RecentRide, now: Int, in database: Database) throws -> Bool {
    // Where the clock cannot be trusted, the order of the rows can.
    let since = ride.interruptedAt > now ? Int.min : ride.interruptedAt
    let others = try database.rows(
      """
      SELECT athlete_id, devices FROM activity WHERE origin = 'real' AND id != \(ride.id)
        AND rowid > (SELECT rowid FROM activity WHERE id = \(ride.id))
        AND (state = 'riding' OR listed_at + duration_s >= \(since))
      """
    ) { row in
      RideHeader.exclusiveSubjects(
        athleteId: try row[0],
        devices: try JSON.decode([Activity.Device].self, from: (try row[1] as String).utf8))
    }
    return others.contains { !$0.isDisjoint(with: ride.header.exclusiveSubjects) }
  }
}

extension Database {
  /// `nil` if its header cannot be read, which must not keep other rides from resuming.
  fileprivate func recentRide(id: String) throws -> RecentRide? {
    let saved = try row(
      """
      SELECT json, second, athlete_id FROM ride_header JOIN ride_checkpoint USING (activity_id)
      JOIN activity ON id = activity_id WHERE activity_id = \(id)
      """
    ) { (json: try $0[0] as String, second: try $0[1] as Int, athleteId: try $0[2] as Int) }
    guard let saved, var header = try? JSON.decode(RideHeader.self, from: saved.json.utf8),
      [header.start, saved.second, header.pause?.seconds ?? 0].allSatisfy({ $0.magnitude < 1 << 40 }
      )
    else { return nil }
    header.athleteId = saved.athleteId
    return RecentRide(id: id, header: header, lastSecond: saved.second)
  }
}
