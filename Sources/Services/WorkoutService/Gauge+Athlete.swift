import Training
import WatthouseCoach
import WatthouseStore

extension Gauge {
  /// What the coach's workouts are told in for an athlete, on a day.
  package init(of athlete: Athlete, on day: CalendarDay) {
    let kind = Kind(for: athlete)
    let ftp = athlete.ftp(for: kind.sport, on: day) ?? Athlete.assumedFTP(for: kind.sport)
    let bpm = athlete.heartRateModel(for: kind.sport, on: day).thresholdBpm
    self.init(kind, threshold: kind == .heartRate ? bpm : ftp.watts)
  }
}

extension Gauge.Kind {
  /// That of the first thing the athlete trains. One who has not said goes by the FTP they have.
  fileprivate init(for athlete: Athlete) {
    let (rides, rows) = (athlete.ftp() != nil, athlete.ftp(for: .rowing) != nil)
    guard let areas = athlete.chosenAreas else {
      self = rows && !rides ? .pace : .power
      return
    }
    switch areas.first(where: { $0 != .game && $0 != .boxing }) {
    // The owner of a BikeErg has only a cycling FTP.
    case .ergs: self = rides && !rows ? .power : .pace
    case .heartRate: self = .heartRate
    default: self = .power
    }
  }
}
