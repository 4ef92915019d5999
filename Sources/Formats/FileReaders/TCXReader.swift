import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads Training Center XML: its activities, or else its first course.
final class TCXReader: XMLHandler {
  private var activities: [Activity] = []
  private var emptyCount = 0
  private var hasWorkouts = false
  private var samples = SampleCollector()
  private var sport: Sport?
  private var name: String?
  private var start: Int?
  /// The `Lap` that is open.
  private var lap: StatedTotals?
  private var times = PointTimes()
  private var coursePoints: [Track.Point] = []
  private var courseCount = 0
  private var isInActivity = false
  private var pointCount = 0
  /// The `Trackpoint` that is open. Its elements' names are used in laps and course points too.
  private var point: Sample?
  private var time: Int?
  private var (latitude, longitude): (Double?, Double?)

  static func read(_ bytes: [UInt8], fileName: String) throws -> TrainingFile {
    let reader = TCXReader()
    try XMLReader.read(bytes, into: reader)
    if !reader.activities.isEmpty {
      let warning = "activities with neither points nor a time were left out: \(reader.emptyCount)"
      return TrainingFile(
        .activities(reader.activities), warnings: reader.emptyCount > 0 ? [warning] : [])
    }
    guard reader.courseCount > 0 else {
      throw reader.hasWorkouts
        ? FileError("it is a workout in TCX, which can't be read: export it as FIT or ZWO")
        : FileError("it holds no recorded points, no totals and no course")
    }
    let warning = "it holds \(reader.courseCount) courses, and only the first was read"
    return try TrainingFile(
      route: reader.coursePoints, name: reader.name, fileName: fileName,
      warnings: reader.courseCount > 1 ? [warning] : [])
  }

  func start(_ tag: XMLTag) throws {
    switch tag.name {
    case "activity":
      (samples, name, start, isInActivity) = (SampleCollector(), nil, nil, true)
      sport = tag["sport"].flatMap(Sport.init(label:))
    case "course": courseCount += 1
    case "workout": hasWorkouts = true
    case "lap" where isInActivity:
      lap = StatedTotals(start: tag["starttime"].flatMap { try? times.time($0) })
    case "trackpoint":
      pointCount += 1
      guard pointCount <= SampleCollector.mostPoints else { throw SampleCollector.tooManyPoints }
      (point, time, latitude, longitude) = (Sample(second: 0), nil, nil, nil)
    default: break
    }
  }

  func end(_ element: String, text: String, parent: String) throws {
    guard var sample = point else {
      return try endOutsidePoint(element, text: text, parent: parent)
    }
    func number() throws -> Double? { try PointValues.number(text, in: element) }
    switch element {
    case "trackpoint": return close(sample)
    case "time" where isInActivity: time = try times.time(text)
    case "latitudedegrees": latitude = try number()
    case "longitudedegrees": longitude = try number()
    case "altitudemeters": sample.altitudeMetres = try number()
    case "distancemeters": sample.distanceMetres = try number()
    case "value" where parent == "heartratebpm", "heartratebpm" where !text.isEmpty:
      sample.heartRateBpm = try number()
    case "cadence", "runcadence": sample.cadenceRpm = try number() ?? sample.cadenceRpm
    case "speed": sample.metresPerSecond = try number()
    case "watts": sample.watts = try number()
    default: break
    }
    point = sample
  }

  private func endOutsidePoint(_ element: String, text: String, parent: String) throws {
    switch (parent, element) {
    case ("activity", "notes"): name = text
    case ("course", "name") where courseCount == 1: name = text
    case ("activity", "id"): start = try? times.time(text)
    case ("lap", "totaltimeseconds"): lap?.seconds = Double(lenient: text)
    case ("lap", "distancemeters"): lap?.distanceMetres = Double(lenient: text)
    case ("lap", "calories"): lap?.kilocalories = Double(lenient: text)
    case ("averageheartratebpm", "value"): lap?.averageHeartRateBpm = Double(lenient: text)
    case ("maximumheartratebpm", "value"): lap?.maxHeartRateBpm = Double(lenient: text)
    case ("lx", "avgwatts"): lap?.averageWatts = Double(lenient: text)
    case ("lx", "maxwatts"): lap?.maxWatts = Double(lenient: text)
    case (_, "lap"):
      if let lap { samples.add(lap: lap) }
      lap = nil
    case (_, "activity"): try closeActivity()
    default: break
    }
  }

  private func closeActivity() throws {
    isInActivity = false
    var activity: Activity
    if !samples.hasValues, let stated = StatedTotals(summing: samples.laps).activity {
      activity = stated
      activity.start = stated.start ?? start
    } else if samples.samples.isEmpty {
      emptyCount += 1
      return
    } else {
      let laps = samples.laps
      activity = try samples.finish(stated: laps).activity
    }
    activity.name = name?.asTitle
    activity.sport = sport ?? .generic
    activities.append(activity)
    guard activities.count <= TrainingFile.mostActivities else {
      throw TrainingFile.tooManyActivities
    }
  }

  private func close(_ point: Sample) {
    var sample = point
    self.point = nil
    sample.position = Position(checking: latitude, longitude)
    if isInActivity, let time {
      sample.second = time
      samples.add(sample)
    } else if !isInActivity, courseCount == 1, let position = sample.position {
      coursePoints.append(Track.Point(position: position, altitudeMetres: sample.altitudeMetres))
    }
  }
}
