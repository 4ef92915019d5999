import Training
import WatthouseFileDecoding

/// Writes Training Center XML, with elements in the order of Garmin's schema.
enum TCXWriter {
  /// The schema allows no more.
  static let longestCourseName = 15

  static func write(_ activity: Activity, estimates: HeartRateEstimates) -> [UInt8] {
    let sport = [Sport.cycling: "Biking", .running: "Running"][activity.sport] ?? "Other"
    return document("Activities") { xml in
      xml.element("Activity", ["Sport": sport]) { xml in
        xml.leaf("Id", text: ISO8601.text(unixTime: activity.time(at: 0)))
        for lap in activity.lapsToWrite { xml.lap(lap, of: activity, estimates: estimates) }
        xml.leaf("Notes", text: activity.name)
      }
    }
  }

  static func write(_ track: Track) -> [UInt8] {
    let points = track.pacedPoints
    return document("Courses") { xml in
      xml.element("Course") { xml in
        xml.leaf("Name", text: track.name.prefix(longestCourseName).trimmed)
        xml.element("Lap") { xml in
          let seconds = (points.last?.time ?? 0) - (points.first?.time ?? 0)
          xml.leaf("TotalTimeSeconds", text: String(seconds))
          xml.leaf("DistanceMeters", text: points.last?.metres.decimal(places: 2))
          xml.leaf("Intensity", text: "Active")
        }
        xml.element("Track") { xml in
          for (point, metres, time) in points {
            var sample = Sample(second: 0)
            sample.position = point.position
            sample.altitudeMetres = point.altitudeMetres
            sample.distanceMetres = metres
            xml.trackpoint(sample, time: time)
          }
        }
      }
    }
  }

  private static func document(_ folder: String, content: (inout XMLWriter) -> Void) -> [UInt8] {
    let namespaces: XMLWriter.Attributes = [
      "xmlns": "http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2",
      "xmlns:ns3": "http://www.garmin.com/xmlschemas/ActivityExtension/v2",
    ]
    var xml = XMLWriter()
    xml.element("TrainingCenterDatabase", namespaces) { $0.element(folder, children: content) }
    return xml.bytes
  }
}

extension XMLWriter {
  fileprivate mutating func lap(_ lap: Lap, of activity: Activity, estimates: HeartRateEstimates) {
    let range = lap.range
    let summary = estimates.summary(of: activity, in: range)
    let start = ISO8601.text(unixTime: activity.time(at: range.lowerBound))
    let (seconds, metres) =
      lap.stated ?? (Double(summary.movingSeconds), summary.distanceMetres ?? 0)
    let kilocalories = lap.split == nil ? summary.kilocalories : lap.work?.kilocalories
    let notes = [
      lap.work?.strokes.map { $0.decimal(places: 0) + " strokes" },
      lap.work?.dragFactor.map { "drag factor " + $0.decimal(places: 0) },
    ].compactMap { $0 }
    element("Lap", ["StartTime": start]) { xml in
      xml.leaf("TotalTimeSeconds", text: seconds.decimal(places: 1))
      xml.leaf("DistanceMeters", text: metres.decimal(places: 2))
      xml.leaf("Calories", text: String(UInt16(saturating: kilocalories ?? 0)))
      xml.heartRate("AverageHeartRateBpm", summary.averageHeartRateBpm)
      xml.heartRate("MaximumHeartRateBpm", summary.maxHeartRateBpm)
      xml.leaf("Intensity", text: lap.isRest ? "Resting" : "Active")
      xml.leaf("Cadence", text: summary.averageCadenceRpm?.decimal(places: 0))
      xml.leaf("TriggerMethod", text: "Manual")
      if !range.isEmpty {
        xml.element("Track") { xml in
          for index in range {
            var sample = activity.samples[index]
            // TCX can't mark a ride as virtual, so a service would enter it for real segments.
            if activity.setting == .virtual { sample.position = nil }
            xml.trackpoint(sample, time: activity.time(at: index))
          }
        }
      }
      if !notes.isEmpty { xml.leaf("Notes", text: notes.joined(separator: ", ")) }
      guard let watts = summary.averageWatts else { return }
      xml.element("Extensions") { xml in
        xml.element("ns3:LX") { xml in
          xml.leaf("ns3:AvgWatts", text: watts.decimal(places: 0))
          xml.leaf("ns3:MaxWatts", text: summary.maxWatts?.decimal(places: 0))
        }
      }
    }
  }

  fileprivate mutating func trackpoint(_ sample: Sample, time: Int) {
    element("Trackpoint") { xml in
      xml.leaf("Time", text: ISO8601.text(unixTime: time))
      if let position = sample.position {
        xml.element("Position") { xml in
          xml.leaf("LatitudeDegrees", text: position.latitude.decimal(places: 7))
          xml.leaf("LongitudeDegrees", text: position.longitude.decimal(places: 7))
        }
      }
      xml.leaf("AltitudeMeters", text: sample.altitudeMetres?.decimal(places: 2))
      xml.leaf("DistanceMeters", text: sample.distanceMetres?.decimal(places: 2))
      xml.heartRate("HeartRateBpm", sample.heartRateBpm)
      xml.leaf("Cadence", text: sample.cadenceRpm?.decimal(places: 0))
      guard (sample.metresPerSecond ?? sample.watts) != nil else { return }
      xml.element("Extensions") { xml in
        xml.element("ns3:TPX") { xml in
          xml.leaf("ns3:Speed", text: sample.metresPerSecond?.decimal(places: 3))
          xml.leaf("ns3:Watts", text: sample.watts?.decimal(places: 0))
        }
      }
    }
  }

  private mutating func heartRate(_ name: String, _ beatsPerMinute: Double?) {
    guard let beatsPerMinute, beatsPerMinute >= 1 else { return }
    element(name) { $0.leaf("Value", text: beatsPerMinute.decimal(places: 0)) }
  }
}
