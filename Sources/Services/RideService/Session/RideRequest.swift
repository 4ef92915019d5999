import Training
import WatthouseStore

/// What a rider asks for. What is left out comes from the athlete's record.
package struct RideRequest: Sendable {
  package var athlete: Athlete
  package var workout: Workout?
  package var course: CourseChoice?
  /// Asks for a session with no machine.
  package var strap: StrapSession?
  var possibleStrap: PossibleStrapSession?
  package var options: RideOptions?
  package var ftp: Power?
  package var mass: Mass?
  package var limitSeconds: Int?
  /// These and no others, in place of the athlete's choice.
  package var devices: [String] = []
  package var race: ErgRace?

  package init(athlete: Athlete) { self.athlete = athlete }

  /// A replayed ride's own setup holds, except in what the request names.
  func setup(for sport: Sport, over recorded: RideSetup?) -> RideSetup {
    var setup = recorded ?? athleteSetup(for: sport)
    setup.workout = workout ?? setup.workout
    setup.options = options ?? setup.options
    setup.mass = mass ?? setup.mass
    setup.limitSeconds = limitSeconds ?? setup.limitSeconds
    setup.race = race ?? setup.race
    takeHeartRates(into: &setup, for: sport)
    if let ftp { setup.useInEverySport(ftp: ftp) }
    return setup
  }

  /// It has the limits of every sport, as the machine may not be known until it connects.
  private func athleteSetup(for sport: Sport) -> RideSetup {
    let sports = Set(Discipline.all.map(\.sport)).sorted { $0.rawValue < $1.rawValue }
    var setup = RideSetup(ftp: Athlete.assumedFTP, mass: athlete.mass() ?? Athlete.assumedMass)
    setup.limitsBySport = sports.map {
      SportLimits(
        sport: $0, ftp: athlete.ftp(for: $0) ?? Athlete.assumedFTP(for: $0),
        maximumHeartRate: athlete.maxHeartRate(for: $0),
        thresholdHeartRate: athlete.thresholdHeartRate(for: $0))
    }
    setup.takeLimits(of: sport)
    return setup
  }
}
