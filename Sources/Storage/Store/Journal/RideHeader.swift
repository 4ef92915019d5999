import Training

/// What is known of a ride apart from its samples.
package struct RideHeader: Hashable, Codable, Sendable {
  /// A pause that the ride is in, which its samples cannot tell.
  package struct Pause: Hashable, Codable, Sendable {
    /// Whether it lasts until the rider resumes, and not only until the pedals turn.
    package var isByRider: Bool
    /// How long it has lasted so far.
    package var seconds: Int

    package init(isByRider: Bool, seconds: Int) {
      (self.isByRider, self.seconds) = (isByRider, seconds)
    }
  }

  package var athleteId: Int
  /// For a database that no longer has the athlete.
  package var athleteName: String?
  package var name: String?
  /// The Unix time of second 0.
  package var start: Int
  package var sport: Sport
  package var setting: Activity.Setting
  package var devices: [Activity.Device]
  package var origin: ActivityRecord.Origin
  package var ftp: Power?
  package var isPowerEstimated = false
  package var pause: Pause?
  package var erg: ErgRecord?
  package var plan: PlannedWorkout?
  /// The FTP that a ramp test has shown so far.
  package var rampTestWatts: Double?
  /// All that the ride needs to start again. The store does not look inside it.
  package var setup: String
  /// How an ended ride stood on its road. A header that has this outlasts the ride, until its time,
  /// score and pay have been saved. The store does not look inside it.
  package var courseEnd: String?

  package init(
    athleteId: Int, name: String?, start: Int, sport: Sport = .cycling,
    setting: Activity.Setting = .indoor, devices: [Activity.Device] = [],
    origin: ActivityRecord.Origin, ftp: Power?, setup: String
  ) {
    (self.athleteId, self.name, self.start, self.sport) = (athleteId, name, start, sport)
    (self.setting, self.devices, self.origin) = (setting, devices, origin)
    (self.ftp, self.setup) = (ftp, setup)
  }

  /// The ride as an activity with these samples.
  package func activity(samples: [Sample]) -> Activity {
    var activity = Activity(
      name: name, start: start, sport: sport, setting: setting, samples: samples)
    activity.devices = devices
    activity.isPowerEstimated = isPowerEstimated
    activity.erg = erg
    return activity
  }
}
