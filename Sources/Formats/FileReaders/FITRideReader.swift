import FIT
import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads a FIT file as what its `file_id` says that it is.
final class FITRideReader: FITRecordHandler {
  /// The message in which a device lists the athlete's thresholds, and its field for FTP.
  private static let zonesTarget = FITMessage.Kind(rawValue: 7)
  private static let zonesFTP = FITField<Double>(3, .uint16)

  private struct Session {
    let sport: Sport
    let isVirtual: Bool
    var totals = StatedTotals(start: nil)
    var ftpWatts: Double?

    init(sport: Int?, subSport: Int?) {
      self.sport = Sport(fit: sport, subSport: subSport)
      isVirtual = subSport == FITSubSport.virtual.rawValue
    }
  }

  private var type: Int?
  private var name: String?
  private var sessions: [Session] = []
  /// For a file that ends before its session.
  private var statedSport: Session?
  private var ftpWatts: Double?
  private var storedHeartRate = StoredHeartRate()
  @exclusivity(unchecked) private var samples: SampleCollector
  private var points: [Track.Point] = []

  private init(byteCount: Int) { samples = SampleCollector(expecting: byteCount / 24) }

  static func read(_ bytes: [UInt8], fileName: String) throws -> TrainingFile {
    let reader = FITRideReader(byteCount: bytes.count)
    let kinds: [FITMessage.Kind] = [
      .fileID, .session, .lap, .sport, .course, .workout, .event, zonesTarget, StoredHeartRate.kind,
    ]
    let warnings = try FITRecordReader.read(bytes, copying: kinds, into: reader).map(\.description)
    switch FITFileType(rawValue: reader.type ?? FITFileType.activity.rawValue) {
    case .activity:
      return TrainingFile(.activities(try reader.activities()), warnings: warnings)
    case .course:
      return try TrainingFile(
        route: reader.points, name: reader.name, fileName: fileName, warnings: warnings)
    case .workout:
      return try TrainingFile(workout: bytes, fileName: fileName)
    case nil:
      throw UnrelatedFile("it is a FIT file of settings, sleep or the like, with no ride in it")
    }
  }

  func record(_ values: FITRecordValues) {
    let position = Position(checking: values.latitude, values.longitude)
    if type == FITFileType.course.rawValue {
      guard let position, points.count <= SampleCollector.mostPoints else { return }
      return points.append(Track.Point(position: position, altitudeMetres: values.altitude))
    }
    guard let time = values.time else { return }
    var sample = Sample(second: time)
    sample.position = position
    sample.altitudeMetres = values.altitude
    sample.heartRateBpm = values.heartRate
    sample.cadenceRpm = values.cadence
    sample.distanceMetres = values.distance
    sample.metresPerSecond = values.speed
    sample.watts = values.power
    sample.gradePercent = values.grade
    sample.balancePercent = values.leftBalance
    samples.add(consume sample)
  }

  func beat(milliseconds: UInt16) { samples.add(beat: milliseconds) }

  func message(_ message: FITMessage) {
    switch message.kind {
    case .fileID: type = type ?? message[FITFileID.type]
    case .course where type == FITFileType.course.rawValue: name = message[FITCourse.name]
    case .workout: name = name ?? message[FITWorkout.name]
    case .sport:
      statedSport = Session(sport: message[FITSport.sport], subSport: message[FITSport.subSport])
    case .lap: samples.add(lap: StatedTotals(message, FITSummary.lap))
    case .session where sessions.count < 100:
      let fields = FITSummary.session
      var session = Session(sport: message[fields.sport], subSport: message[fields.subSport])
      session.totals = StatedTotals(message, fields)
      session.ftpWatts = message[FITSession.thresholdPower]
      sessions.append(session)
    case .event where message[FITEvent.event] == FITTimer.event:
      guard let time = message[.timestamp], let type = message[FITEvent.eventType],
        type == FITTimer.start || FITTimer.stops.contains(type)
      else { return }
      samples.timer.append(TimerEvent(time: time, isRunning: type == FITTimer.start))
    case Self.zonesTarget: ftpWatts = ftpWatts ?? message[Self.zonesFTP]
    case StoredHeartRate.kind: storedHeartRate.add(message)
    default: break
    }
  }

  /// One for each session, so that the ride in a triathlon counts as a ride.
  private func activities() throws(FileError) -> [Activity] {
    storedHeartRate.merge(into: &samples.samples)
    if !samples.hasValues, case let stated = statedActivities, !stated.isEmpty { return stated }
    let (whole, clock) = try samples.finish(stated: sessions.map(\.totals))
    guard sessions.count > 1 else { return [described(whole, by: sessions.first ?? statedSport)] }

    let ordered = sessions.map { (session: $0, start: clock.corrected($0.totals.start ?? 0)) }
      .sorted { $0.start < $1.start }
    let cuts: [Int] = ordered.dropFirst().map { next in
      let second = next.start - (whole.start ?? 0)
      return whole.samples.firstIndex { $0.second >= second } ?? whole.samples.count
    }
    let ranges: [Range<Int>] = zip([0] + cuts, cuts + [whole.samples.count]).map { $0..<$1 }
    return zip(ordered.map(\.session), ranges).compactMap { session, range in
      let part =
        range.isEmpty
        ? session.totals.activity : whole.part(range, statedMetres: session.totals.distanceMetres)
      return part.map { described($0, by: session) }
    }
  }

  /// For a file with no records, such as an activity that was typed in.
  private var statedActivities: [Activity] {
    guard !sessions.isEmpty else {
      return StatedTotals(summing: samples.laps).activity.map { [described($0, by: statedSport)] }
        ?? []
    }
    return sessions.compactMap { session in
      session.totals.activity.map { described($0, by: session) }
    }
  }

  private func described(_ activity: Activity, by session: Session?) -> Activity {
    var activity = activity
    activity.name = name?.asTitle
    activity.sport = session?.sport ?? activity.likeliestSport
    if session?.isVirtual == true { activity.setting = .virtual }
    if activity.start ?? 0 < ClockCorrection.firstRealTime { activity.start = nil }
    // The device's own setting is for the bike, whatever it records.
    let stated = [session?.ftpWatts, activity.sport == .cycling ? ftpWatts : nil].compactMap { $0 }
    activity.statedFTP = stated.first { (20...2000).contains($0) }.map(Power.init(watts:))
    return activity
  }
}

extension StatedTotals {
  fileprivate init(_ message: FITMessage, _ fields: FITSummary) {
    self.init(start: message[fields.startTime])
    seconds = message[fields.timerTime]
    elapsedSeconds = message[fields.elapsedTime]
    distanceMetres = message[fields.distance]
    ascentMetres = message[fields.ascent]
    kilocalories = message[fields.calories]
    averageWatts = message[fields.averagePower]
    maxWatts = message[fields.maximumPower]
    weightedWatts = message[fields.weightedPower]
    averageHeartRateBpm = message[fields.averageHeartRate]
    maxHeartRateBpm = message[fields.maximumHeartRate]
  }
}

extension Activity {
  /// For a file that names no sport.
  var likeliestSport: Sport { samples.contains { $0.watts != nil } ? .cycling : .generic }

  /// These samples as an activity whose time, laps and distance start from zero.
  fileprivate func part(_ range: Range<Int>, statedMetres: Double?) -> Activity {
    let first = samples[range.lowerBound]
    let before = samples[..<range.lowerBound].last { $0.distanceMetres != nil }?.distanceMetres ?? 0
    var part = self
    part.start = start.map { $0 + first.second }
    part.samples = samples[range].map { sample in
      var sample = sample
      sample.second -= first.second
      sample.lap -= first.lap
      sample.distanceMetres = sample.distanceMetres.map { max(0, $0 - before) }
      return sample
    }
    // In a pool, a watch counts the lengths and gives only their total.
    if let statedMetres, ActivitySummary(part).distanceMetres ?? 0 == 0 {
      part.samples[range.count - 1].distanceMetres = statedMetres
    }
    return part
  }
}
