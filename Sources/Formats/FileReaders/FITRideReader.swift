import FIT
import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads a FIT file as what its `file_id` says that it is.
final class FITRideReader: FITRecordHandler {
  /// Earlier times count from the device's power-on.
  private static let firstRealTime = fitTimeZero + 0x1000_0000

  private struct Session {
    let start: Int?
    let sport: Sport
    let isVirtual: Bool

    init(start: Int? = nil, sport: Int?, subSport: Int?) {
      self.start = start
      self.sport = Sport(fit: sport, subSport: subSport)
      isVirtual = subSport == FITSubSport.virtual.rawValue
    }
  }

  private var type: Int?
  private var name: String?
  private var sessions: [Session] = []
  /// For a file that ends before its session.
  private var statedSport: Session?
  private var samples: SampleCollector
  private var points: [Track.Point] = []

  private init(byteCount: Int) { samples = SampleCollector(expecting: byteCount / 24) }

  static func read(_ bytes: [UInt8], fileName: String) throws -> TrainingFile {
    let reader = FITRideReader(byteCount: bytes.count)
    let kinds: [FITMessage.Kind] = [.fileID, .session, .lap, .sport, .course, .workout]
    var warnings = try FITRecordReader.read(bytes, copying: kinds, into: reader).map(\.description)
    switch FITFileType(rawValue: reader.type ?? FITFileType.activity.rawValue) {
    case .activity:
      let activities = try reader.activities(warnings: &warnings)
      return TrainingFile(.activities(activities), warnings: warnings)
    case .course:
      let track = try Track(checking: reader.points, name: reader.name, fileName: fileName)
      return TrainingFile(.route(track), warnings: warnings)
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
    samples.add(sample)
  }

  func beat(milliseconds: UInt16) { samples.add(beat: milliseconds) }

  func message(_ message: FITMessage) {
    switch message.kind {
    case .fileID: type = type ?? message[FITFileID.type]
    case .course where type == FITFileType.course.rawValue: name = message[FITCourse.name]
    case .workout: name = name ?? message[FITWorkout.name]
    case .sport:
      statedSport = Session(sport: message[FITSport.sport], subSport: message[FITSport.subSport])
    case .lap:
      if let start = message[FITSummary.lap.startTime] { samples.lapStarts.append(start) }
    case .session where sessions.count < 100:
      let fields = FITSummary.session
      sessions.append(
        Session(
          start: message[fields.startTime], sport: message[fields.sport],
          subSport: message[fields.subSport]))
    default: break
    }
  }

  /// One for each session, so that the ride in a triathlon counts as a ride.
  private func activities(warnings: inout [String]) throws(FileError) -> [Activity] {
    var whole = try samples.finish(warnings: &warnings)
    whole.name = name?.asTitle
    let start = whole.start ?? 0
    if start < Self.firstRealTime { whole.start = nil }

    let ordered = sessions.sorted { ($0.start ?? 0) < ($1.start ?? 0) }
    let known: [Session?] = ordered.isEmpty ? [statedSport] : ordered
    let cuts: [Int] = ordered.dropFirst().map { session in
      whole.samples.firstIndex { $0.second >= (session.start ?? 0) - start } ?? whole.samples.count
    }
    let ranges: [Range<Int>] = zip([0] + cuts, cuts + [whole.samples.count]).map { $0..<$1 }
    return zip(known, ranges).filter { !$1.isEmpty }.map { session, range in
      var part = range == whole.samples.indices ? whole : whole.part(range)
      part.sport = session?.sport ?? part.likeliestSport
      if session?.isVirtual == true { part.setting = .virtual }
      return part
    }
  }
}

extension Activity {
  /// For a file that names no sport.
  var likeliestSport: Sport { samples.contains { $0.watts != nil } ? .cycling : .generic }

  /// These samples as an activity whose time, laps and distance start from zero.
  fileprivate func part(_ range: Range<Int>) -> Activity {
    let first = samples[range.lowerBound]
    let before = samples[..<range.lowerBound].last { $0.distanceMetres != nil }?.distanceMetres ?? 0
    // Some watches carry the distance on from the sport before, and some start again.
    let opening = samples[range].first { $0.distanceMetres != nil }?.distanceMetres ?? 0
    let carried = opening >= before ? before : 0
    var part = self
    part.start = start.map { $0 + first.second }
    part.samples = samples[range].map { sample in
      var sample = sample
      sample.second -= first.second
      sample.lap -= first.lap
      sample.distanceMetres = sample.distanceMetres.map { max(0, $0 - carried) }
      return sample
    }
    return part
  }
}
