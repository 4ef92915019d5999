import FIT
import Training

/// Writes a route as a FIT course, which bike computers can follow.
enum FITCourseWriter {
  static func write(_ track: Track) -> [UInt8] {
    let points = track.pacedPoints
    let (start, end) = (points.first?.time ?? fitTimeZero, points.last?.time ?? fitTimeZero)
    var file = FITWriter()
    file.append(.fileID(.course, created: start, identity: "\(track.name)\(end)"))
    file.append(
      FITMessage(.course) {
        $0[FITCourse.name] = track.name
        $0[FITCourse.sport] = Sport.cycling.fitCode
      })
    file.append(
      FITMessage(.lap) {
        $0[.timestamp] = end
        $0[FITSummary.lap.startTime] = start
        $0[FITSummary.lap.elapsedTime] = Double(end - start)
        $0[FITSummary.lap.timerTime] = Double(end - start)
        $0[FITSummary.lap.distance] = points.last?.metres
      })
    file.append(.timer(isRunning: true, at: start))
    for (point, metres, time) in points {
      file.append(
        FITMessage(.record) {
          $0[.timestamp] = time
          $0[FITRecord.latitude] = point.position.latitude
          $0[FITRecord.longitude] = point.position.longitude
          $0[FITRecord.distance] = metres
          $0[FITRecord.altitude] = point.altitudeMetres ?? .nan
        })
    }
    file.append(.timer(isRunning: false, at: end))
    return file.bytes
  }
}

/// What activities and courses share.
extension FITMessage {
  /// The number for makers that Garmin has not given one.
  static let developmentManufacturer = 255

  /// The serial number is a hash (FNV-1a) of `identity`, since it and the time identify the file.
  static func fileID(_ type: FITFileType, created: Int, identity: String) -> FITMessage {
    let hash = identity.utf8.reduce(UInt32(2_166_136_261)) { ($0 ^ UInt32($1)) &* 16_777_619 }
    return FITMessage(.fileID) {
      $0[FITFileID.type] = type.rawValue
      $0[FITFileID.manufacturer] = developmentManufacturer
      $0[FITFileID.product] = 1
      $0[FITFileID.serialNumber] = Int(hash >> 1) + 1
      $0[FITFileID.timeCreated] = created
      $0[FITFileID.productName] = "Watthouse"
    }
  }

  static func timer(isRunning: Bool, at time: Int) -> FITMessage {
    FITMessage(.event) {
      $0[.timestamp] = time
      $0[FITEvent.event] = FITTimer.event
      $0[FITEvent.eventType] = isRunning ? FITTimer.start : FITTimer.stopAll
    }
  }
}
