import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads Training Center XML: its activities, or else its first course.
final class TCXReader: XMLHandler {
  private var activities: [Activity] = []
  private var warnings: [String] = []
  private var samples = SampleCollector()
  private var sport: Sport?
  private var name: String?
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
      return TrainingFile(.activities(reader.activities), warnings: reader.warnings)
    }
    guard reader.courseCount > 0 else {
      throw FileError("it holds no recorded points and no course")
    }
    let track = try Track(checking: reader.coursePoints, name: reader.name, fileName: fileName)
    let warning = "it holds \(reader.courseCount) courses, and only the first was read"
    return TrainingFile(.route(track), warnings: reader.courseCount > 1 ? [warning] : [])
  }

  func start(_ tag: XMLTag) throws {
    switch tag.name {
    case "activity":
      (samples, name, isInActivity) = (SampleCollector(), nil, true)
      sport = tag["sport"].flatMap(Sport.init(label:))
    case "course": courseCount += 1
    case "lap":
      let start = tag["starttime"].flatMap(ISO8601.unixTime)
      if let start { samples.lapStarts.append(Int(saturating: start.rounded(.down))) }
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
    case "time" where isInActivity: time = try PointValues.time(text)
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
    case (_, "activity"):
      isInActivity = false
      guard !samples.isEmpty else { return }
      var activity = try samples.finish(warnings: &warnings)
      activity.name = name?.asTitle
      activity.sport = sport ?? .generic
      activities.append(activity)
      guard activities.count <= 5000 else {
        throw FileError("it has more than 5,000 activities: split it")
      }
    default: break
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
