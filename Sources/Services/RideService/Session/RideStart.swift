import Training
import WatthouseBasics
import WatthouseStore

/// What the journal keeps so that a ride can start again.
struct SavedRide: Hashable, Codable, Sendable {
  var setup: RideSetup
  var course: CourseChoice?
  var aliases: DeviceAliases
}

/// All that a session starts from.
struct RideStart: Sendable {
  let id: String
  /// The session keeps its start, sport, devices and setup up to date.
  var header: RideHeader
  var saved: SavedRide
  var course: (any Course)?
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
  package let status: JSON
  let header: RideHeader
  let course: (any Course)?
}
