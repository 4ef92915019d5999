import Training
import WatthouseBasics
import WatthouseStore

extension RideRequest {
  /// Makes it a session with no machine, if any of these asks for one.
  package mutating func useStrap(sport name: String?, rounds: Rounds?, isMorningReading: Bool)
    throws(Refusal)
  {
    guard name != nil || rounds != nil || isMorningReading else { return }
    guard course == nil else {
      throw .invalid("a route or a city needs a bike: leave out the sport and the rounds")
    }
    guard !isMorningReading else {
      (strap, limitSeconds) = (.morningReading, MorningReading.seconds)
      return
    }
    let sport = Sport(rawValue: name ?? Sport.boxing.rawValue)
    guard Sport.forStraps.contains(sport) else {
      throw .invalid(
        "the sport must be one of \(Sport.forStraps.map(\.rawValue).joined(separator: ", "))")
    }
    strap = StrapSession(sport: sport, rounds: rounds)
    if let rounds { workout = try rounds.workout() }
  }

  /// With nothing but straps it is a strap session, unless a machine may yet be found: a cyclist
  /// puts the strap on before waking the trainer.
  func suited(to devices: [KnownDevice], areNamed: Bool) -> Self {
    let mayFindMachine = !areNamed && [.cycling, .ergs, .game].contains(where: athlete.trains)
    guard strap == nil, course == nil, !mayFindMachine, !devices.isEmpty,
      devices.allSatisfy({ $0.kinds.isSubset(of: [.heartRate]) })
    else { return self }
    let session = StrapSession(
      sport: workout.flatMap { $0.isByHeartRate ? nil : $0.sport } ?? .generic)
    var request = self
    if devices.contains(where: \.kinds.isEmpty) {
      request.possibleStrap = PossibleStrapSession(session, deviceCount: devices.count)
    } else {
      request.strap = session
    }
    return request
  }

  func takeHeartRates(into setup: inout RideSetup, for sport: Sport) {
    setup.heartRateProfile = athlete.heartRateProfile(for: (strap ?? setup.strap)?.sport ?? sport)
    setup.possibleStrap = possibleStrap ?? setup.possibleStrap
    if let strap { setup.use(strap) }
  }
}

extension RideHeader {
  /// Names a strap session and its sport. It has no FTP.
  mutating func describeStrap(of setup: RideSetup) {
    guard let strap = setup.strap else { return }
    (name, sport, ftp) = (setup.workout?.name ?? strap.name, strap.sport, nil)
  }
}
