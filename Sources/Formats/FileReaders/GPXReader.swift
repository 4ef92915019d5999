import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads GPX 1.0 and 1.1. Planners invent times, so a file is an activity only if its points also have
/// sensor values, or something else shows that it was recorded.
final class GPXReader: XMLHandler {
  /// Stops a reader that keeps no samples at the first sensor value.
  private struct SamplesNeeded: Error {}

  private let keepsSamples: Bool
  private var (trackPoints, routePoints) = ([Track.Point](), [Track.Point]())
  /// One for each track that begins over a week from the end of the one before.
  private var recordings = [SampleCollector()]
  private var isNewTrack = false
  private var times = PointTimes()
  private var creator = ""
  /// By the element that holds the `name`.
  private var names: [String: String] = [:]
  private var type = ""
  private var hasSensors = false
  /// Whether a point says how good its fix was, as only a receiver can.
  private var hasFixQuality = false
  private var untimedCount = 0
  /// The `trkpt` or `rtept` that is open.
  private var point: Sample?
  private var time: Int?
  private var timeFault: FileError?
  private var line = 0
  /// The road from the open `rtept` to the next, as Garmin BaseCamp writes it.
  private var shape: [Track.Point] = []

  private init(keepsSamples: Bool) { self.keepsSamples = keepsSamples }

  /// - Parameter isRecorded: What a track with times and no sensor values is, or `nil` to judge it.
  static func read(_ bytes: [UInt8], fileName: String, isRecorded: Bool?) throws -> TrainingFile {
    // Samples take four times the room of a line, and a route needs none unless it is a recording.
    let reader = GPXReader(keepsSamples: isRecorded != false)
    do {
      try XMLReader.read(bytes, into: reader)
    } catch {
      guard reader.hasSensors, !reader.keepsSamples else { throw error }
      return try read(bytes, fileName: fileName, isRecorded: true)
    }
    return try reader.file(named: fileName, isRecorded: isRecorded)
  }

  func start(_ tag: XMLTag) throws {
    line = tag.name == "time" ? tag.line : line
    if tag.name == "gpx" { creator = tag["creator"] ?? "" }
    if tag.name == "trk" { isNewTrack = true }
    guard tag.name == "trkpt" || tag.name == "rtept" || tag.name == "rpt" else { return }
    guard max(trackPoints.count, routePoints.count + shape.count) < SampleCollector.mostPoints
    else {
      throw SampleCollector.tooManyPoints
    }
    let position = Position(
      checking: try PointValues.number(tag["lat"]?.trimmed ?? "", in: "lat"),
      try PointValues.number(tag["lon"]?.trimmed ?? "", in: "lon"))
    if tag.name == "rpt" {
      if let position { shape.append(Track.Point(position: position, altitudeMetres: nil)) }
    } else {
      (point, time) = (Sample(second: 0), nil)
      point?.position = position
    }
  }

  func end(_ name: String, text: String, parent: String) throws {
    guard var sample = point else {
      if name == "name", !text.isEmpty, names[parent] == nil, names.count < 10 {
        names[parent] = text
      }
      if name == "type", parent == "trk" { type = text }
      return
    }
    func number() throws -> Double? { try PointValues.number(text, in: name) }
    switch name {
    case "trkpt", "rtept": return try close(sample, isTrack: name == "trkpt")
    case "ele": sample.altitudeMetres = try number()
    case "hr", "heartrate", "bpm", "pulse": sample.heartRateBpm = try number()
    case "cad", "cadence": sample.cadenceRpm = try number()
    case "power", "powerinwatts", "watts": sample.watts = try number() ?? sample.watts
    case "speed": sample.metresPerSecond = Double(lenient: text)
    case "hdop", "sat", "hacc", "accuracy": hasFixQuality = true
    case "time":
      // A route needs no times, so a bad one matters only in an activity.
      do { time = try times.time(text) } catch {
        timeFault = timeFault ?? FileError(error, line: line)
      }
    default: break
    }
    point = sample
  }

  private func close(_ sample: Sample, isTrack: Bool) throws {
    let own = sample.position.map {
      [Track.Point(position: $0, altitudeMetres: sample.altitudeMetres)]
    }
    if isTrack { trackPoints += own ?? [] } else { routePoints += (own ?? []) + shape }
    (point, shape) = (nil, [])
    guard isTrack else { return }
    hasSensors = hasSensors || (sample.heartRateBpm ?? sample.cadenceRpm ?? sample.watts) != nil
    guard keepsSamples else {
      if hasSensors { throw SamplesNeeded() }
      return
    }
    guard let time else {
      untimedCount += 1
      return
    }
    if isNewTrack, let last = recordings.last?.samples.last?.second,
      abs(time - last) > Gaps.longestPauseSeconds
    {
      guard recordings.count < TrainingFile.mostActivities else {
        throw TrainingFile.tooManyActivities
      }
      recordings.append(SampleCollector())
    }
    isNewTrack = false
    var timed = sample
    timed.second = time
    recordings[recordings.count - 1].add(timed)
  }

  private var seemsRecorded: Bool {
    let samples = recordings[0].samples
    guard timeFault == nil, samples.count > 1, untimedCount * 10 < trackPoints.count else {
      return false
    }
    return hasFixQuality || RecordedTrack.isStated(creator: creator, type: type)
      || RecordedTrack.hasHumanPace(samples)
  }

  private func file(named fileName: String, isRecorded: Bool?) throws -> TrainingFile {
    let lineName = names[trackPoints.isEmpty ? "rte" : "trk"]
    let name = lineName ?? names["metadata"] ?? names["gpx"]
    let isActivity = hasSensors || isRecorded ?? seemsRecorded
    if isActivity, let timeFault { throw timeFault }
    guard isActivity, !recordings[0].samples.isEmpty else {
      return try TrainingFile(
        route: trackPoints.isEmpty ? routePoints : trackPoints, name: name, fileName: fileName,
        warnings: hasSensors ? ["it has sensor values but no times, so it is read as a route"] : [])
    }
    let activities = try recordings.indices.map { index in
      var activity = try recordings[index].finish().activity
      activity.name = name?.asTitle
      // Older exports from Strava give a number.
      let label = ["1": "ride", "4": "hike", "9": "run", "10": "walk"][type] ?? type
      activity.sport = Sport(label: label) ?? activity.likeliestSport
      if type.lowercased().contains("virtual") { activity.setting = .virtual }
      return activity
    }
    let warning = "points with no time were left out: \(untimedCount)"
    return TrainingFile(.activities(activities), warnings: untimedCount > 0 ? [warning] : [])
  }
}
