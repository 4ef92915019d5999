import Training
import WatthouseFileDecoding

/// Writes GPX 1.1, with sensor values where Garmin and Strava put them.
enum GPXWriter {
  static func write(_ track: Track) -> [UInt8] {
    document(name: track.name, type: nil) { xml in
      for point in track.points {
        xml.point(point.position, altitude: point.altitudeMetres) { _ in }
      }
    }
  }

  static func write(_ activity: Activity) throws(FileError) -> [UInt8] {
    guard activity.samples.contains(where: { $0.position != nil }) else {
      throw FileError("GPX needs positions, and this activity has none: use FIT, TCX or CSV")
    }
    // These are the words of Strava's own files.
    let virtualTypes = [
      Sport.cycling: "VirtualRide", .running: "VirtualRun", .rowing: "VirtualRow",
    ]
    let sport = activity.sport.rawValue
    let type =
      activity.setting == .virtual ? virtualTypes[activity.sport] ?? "virtual_" + sport : sport
    return document(name: activity.name, type: type) { xml in
      for (index, sample) in activity.samples.enumerated() {
        guard let position = sample.position else { continue }
        xml.point(position, altitude: sample.altitudeMetres) { xml in
          xml.leaf("time", text: ISO8601.text(unixTime: activity.time(at: index)))
          xml.sensors(of: sample)
        }
      }
    }
  }

  private static func document(name: String?, type: String?, points: (inout XMLWriter) -> Void)
    -> [UInt8]
  {
    let root: XMLWriter.Attributes = [
      "version": "1.1", "creator": "Watthouse", "xmlns": "http://www.topografix.com/GPX/1/1",
      "xmlns:gpxtpx": "http://www.garmin.com/xmlschemas/TrackPointExtension/v1",
    ]
    var xml = XMLWriter()
    xml.element("gpx", root) { xml in
      xml.element("trk") { xml in
        xml.leaf("name", text: name)
        xml.leaf("type", text: type)
        xml.element("trkseg", children: points)
      }
    }
    return xml.bytes
  }
}

extension XMLWriter {
  fileprivate mutating func point(
    _ position: Position, altitude: Double?, rest: (inout XMLWriter) -> Void
  ) {
    let place: Attributes = [
      "lat": position.latitude.decimal(places: 7), "lon": position.longitude.decimal(places: 7),
    ]
    element("trkpt", place) { xml in
      xml.leaf("ele", text: altitude?.decimal(places: 2))
      rest(&xml)
    }
  }

  fileprivate mutating func sensors(of sample: Sample) {
    guard (sample.watts ?? sample.heartRateBpm ?? sample.cadenceRpm) != nil else { return }
    element("extensions") { xml in
      xml.leaf("power", text: sample.watts?.decimal(places: 0))
      guard (sample.heartRateBpm ?? sample.cadenceRpm) != nil else { return }
      xml.element("gpxtpx:TrackPointExtension") { xml in
        xml.leaf("gpxtpx:hr", text: sample.heartRateBpm?.decimal(places: 0))
        xml.leaf("gpxtpx:cad", text: sample.cadenceRpm?.decimal(places: 0))
      }
    }
  }
}
