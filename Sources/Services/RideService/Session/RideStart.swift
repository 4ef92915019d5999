import Training
import WatthouseBasics
import WatthouseStore

/// What the journal keeps so that a ride can start again.
struct SavedRide: Hashable, Codable, Sendable {
  var setup: RideSetup
  var course: CourseChoice?
  var aliases: DeviceAliases
}

extension ResumedRide {
  func decoded() throws -> (saved: SavedRide, checkpoint: RideCheckpoint) {
    (
      try JSON.decode(SavedRide.self, from: header.setup.utf8),
      try JSON.decode(RideCheckpoint.self, from: checkpoint.utf8)
    )
  }
}

/// All that a session starts from.
struct RideStart: Sendable {
  let id: String
  /// The session keeps its start, sport, devices and setup up to date.
  var header: RideHeader
  var saved: SavedRide
  var course: (any Course)?
  /// What its devices are expected to mean, until one is connected.
  var discipline: Discipline?
  var resumed: (ride: ResumedRide, checkpoint: RideCheckpoint)?
  /// Whether a ride's capture gives the commands and the settings.
  var isScripted = false
  /// Whether it was interrupted in a pause of the rider's, which goes on.
  var isPaused = false
  /// What it has had to do without.
  var warning: String?
}

/// How a ride came out.
package struct RideResult: Sendable {
  package let id: String
  /// With no samples if the pedals never turned.
  package let activity: Activity
  package let outcome: RideJournal.Outcome
  package let journal: RideJournal?
  /// Its status at the end.
  package let status: RideStatus
  let header: RideHeader
  let course: (any Course)?

  /// Its last report.
  package var live: LiveRide {
    var live = LiveRide(id: id, athleteId: header.athleteId, status: status)
    if outcome == .saved { live.activityId = id } else { live.warning = journal?.warning }
    return live
  }
}
