import Training
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// Reads GPX 1.0 and 1.1. A file is an activity if its points have times and sensor values, since
/// planners invent times.
final class GPXReader: XMLHandler {
  private var (trackPoints, routePoints) = ([Track.Point](), [Track.Point]())
  private var samples = SampleCollector()
  /// By the element that holds the `name`.
  private var names: [String: String] = [:]
  private var type = ""
  private var hasSensors = false
  /// The `trkpt` or `rtept` that is open.
  private var point: Sample?
  private var time: Int?
  private var timeFault: FileError?
  private var line = 0
  /// The road from the open `rtept` to the next, as Garmin BaseCamp writes it.
  private var shape: [Track.Point] = []

  static func read(_ bytes: [UInt8], fileName: String, isRecorded: Bool) throws -> TrainingFile {
    let reader = GPXReader()
    try XMLReader.read(bytes, into: reader)
    return try reader.file(named: fileName, isRecorded: isRecorded)
  }

  func start(_ tag: XMLTag) throws {
    line = tag.name == "time" ? tag.line : line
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
    case "trkpt", "rtept": return close(sample, isTrack: name == "trkpt")
    case "ele": sample.altitudeMetres = try number()
    case "hr", "heartrate": sample.heartRateBpm = try number()
    case "cad", "cadence": sample.cadenceRpm = try number()
    case "power", "powerinwatts", "watts": sample.watts = try number() ?? sample.watts
    case "speed": sample.metresPerSecond = Double(lenient: text)
    case "time":
      // A route needs no times, so a bad one matters only in an activity.
      do { time = try PointValues.time(text) } catch {
        timeFault = timeFault ?? FileError(error, line: line)
      }
    default: break
    }
    point = sample
  }

  private func close(_ sample: Sample, isTrack: Bool) {
    let own = sample.position.map {
      [Track.Point(position: $0, altitudeMetres: sample.altitudeMetres)]
    }
    if isTrack { trackPoints += own ?? [] } else { routePoints += (own ?? []) + shape }
    (point, shape) = (nil, [])
    guard isTrack else { return }
    hasSensors = hasSensors || (sample.heartRateBpm ?? sample.cadenceRpm ?? sample.watts) != nil
    guard let time else { return }
    var timed = sample
    timed.second = time
    samples.add(timed)
  }

  private func file(named fileName: String, isRecorded: Bool) throws -> TrainingFile {
    let lineName = names[trackPoints.isEmpty ? "rte" : "trk"]
    let name = lineName ?? names["metadata"] ?? names["gpx"]
    if hasSensors || isRecorded, let timeFault { throw timeFault }
    guard hasSensors || isRecorded, !samples.isEmpty else {
      let points = trackPoints.isEmpty ? routePoints : trackPoints
      return TrainingFile(.route(try Track(checking: points, name: name, fileName: fileName)))
    }
    var warnings: [String] = []
    var activity = try samples.finish(warnings: &warnings)
    activity.name = name?.asTitle
    // Older exports from Strava give a number.
    activity.sport =
      Sport(label: ["1": "ride", "9": "run"][type] ?? type) ?? activity.likeliestSport
    if type.lowercased().contains("virtual") { activity.setting = .virtual }
    return TrainingFile(.activities([activity]), warnings: warnings)
  }
}
