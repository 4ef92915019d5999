import Training
import WatthouseBasics
import WatthouseFileDecoding

/// The formats in which an activity or a route can be written.
package enum RideFormat: String, CaseIterable, Sendable {
  case fit, tcx, gpx, csv

  package var mediaType: String {
    switch self {
    case .fit: "application/vnd.ant.fit"
    case .tcx: "application/vnd.garmin.tcx+xml"
    case .gpx: "application/gpx+xml"
    case .csv: "text/csv; charset=utf-8"
    }
  }

  /// The same activity and settings always give the same bytes.
  ///
  /// - Parameters:
  ///   - ftp: The athlete's FTP on the day, which FIT records.
  ///   - utcOffset: The seconds that the athlete's clock was ahead of UTC, which FIT records.
  ///   - estimates: FIT records both, and TCX the energy.
  package func write(
    _ activity: Activity, ftp: Power? = nil, utcOffset: Int = 0,
    estimates: HeartRateEstimates = HeartRateEstimates()
  ) throws(FileError) -> [UInt8] {
    if activity.samples.isEmpty {
      guard activity.totals != nil else { throw FileError("the activity has no samples yet") }
      guard self == .fit || self == .tcx else {
        throw FileError("this activity has only totals, and no samples: use FIT or TCX")
      }
    }
    switch self {
    case .fit:
      return FITActivityWriter.write(activity, ftp: ftp, utcOffset: utcOffset, estimates: estimates)
    case .tcx: return TCXWriter.write(activity, estimates: estimates)
    case .gpx: return try GPXWriter.write(activity)
    case .csv: return CSVWriter.write(activity)
    }
  }

  package func write(_ track: Track) -> [UInt8] {
    switch self {
    case .fit: FITCourseWriter.write(track)
    case .tcx: TCXWriter.write(track)
    case .gpx: GPXWriter.write(track)
    case .csv: CSVWriter.write(track)
    }
  }

  /// What writing this activity would leave out or invent.
  package func warnings(for activity: Activity) -> [String] {
    guard self != .csv else { return [] }
    let samples = activity.samples
    let isVirtual = activity.setting == .virtual && samples.contains { $0.position != nil }
    let checks: [(Bool, String)] = [
      (self == .tcx && isVirtual, "loses its positions, since nothing can mark them as virtual"),
      (
        self == .gpx && isVirtual,
        "is marked as virtual only by its type, which a service may ignore: upload FIT"
      ),
      (
        self == .tcx && ![.cycling, .running, .generic].contains(activity.sport), "loses its sport"
      ),
      (self != .fit && activity.start == nil, "has no date, so its times start on 1989-12-31"),
      (self != .fit && samples.contains { !$0.rrMilliseconds.isEmpty }, "loses its RR intervals"),
      (self == .gpx && samples.lapRanges.count > 1, "loses its laps"),
      (
        self == .gpx && samples.contains { $0.position == nil }, "loses the points with no position"
      ),
    ]
    return checks.filter(\.0).map { "in \(rawValue.uppercased()), this activity \($0.1)" }
  }

  /// What writing this route would leave out.
  package func warnings(for track: Track) -> [String] {
    guard self == .tcx, track.name.count > TCXWriter.longestCourseName else { return [] }
    return ["in TCX, this route's name is cut to \(TCXWriter.longestCourseName) characters"]
  }
}

extension Activity {
  /// The Unix time to write for a sample. An activity with only totals has its start at index 0.
  func time(at index: Int) -> Int {
    (start ?? fitTimeZero) + (samples.isEmpty ? 0 : samples[index].second)
  }
}

extension Track {
  /// FIT and TCX courses need a distance and a time at each point. The times are those of 25 km/h.
  var pacedPoints: [(point: Point, metres: Double, time: Int)] {
    let newYear2020 = 1_577_836_800
    var (metres, previous) = (0.0, points.first?.position)
    return points.map { point in
      metres += previous?.metres(to: point.position) ?? 0
      previous = point.position
      return (point, metres, newYear2020 + Int(saturating: metres / (25 / 3.6)))
    }
  }
}

extension Double {
  /// With at most this many decimal places, and never an exponent.
  func decimal(places: Int) -> String {
    var digits = text(places: places)[...]
    while places > 0, digits.last == "0" { digits.removeLast() }
    return String(digits.last == "." ? digits.dropLast() : digits)
  }
}
