import FIT
import Training

/// Writes an activity with its messages in the order that Garmin's specification asks for.
struct FITActivityWriter {
  private let activity: Activity
  private let estimates: HeartRateEstimates
  private var file = FITWriter()

  static func write(
    _ activity: Activity, ftp: Power?, utcOffset: Int, estimates: HeartRateEstimates
  ) -> [UInt8] {
    var writer = FITActivityWriter(activity: activity, estimates: estimates)
    writer.writeHeading()
    let laps = activity.lapsToWrite
    let columns = recordColumns.filter { _, value in activity.samples.contains { value($0) != nil }
    }
    for (number, lap) in laps.enumerated() {
      let drag = lap.split?.split.dragFactor
      for index in lap.range { writer.writeSample(at: index, columns: columns, dragFactor: drag) }
      writer.writeLap(lap, number: number)
    }
    writer.writeEnding(lapCount: laps.count, ftp: ftp, utcOffset: utcOffset)
    return writer.file.bytes
  }

  private typealias Column = (field: FITField<Double>, value: (Sample) -> Double?)

  private static var recordColumns: [Column] {
    [
      (FITRecord.latitude, { $0.position?.latitude }),
      (FITRecord.longitude, { $0.position?.longitude }),
      (FITRecord.altitude, { $0.altitudeMetres }), (FITRecord.distance, { $0.distanceMetres }),
      (FITRecord.speed, { $0.metresPerSecond }), (FITRecord.power, { $0.watts }),
      (FITRecord.cadence, { $0.cadenceRpm }), (FITRecord.heartRate, { $0.heartRateBpm }),
      (FITRecord.grade, { $0.gradePercent }),
    ]
  }

  private var subSport: FITSubSport {
    switch (activity.setting, activity.sport) {
    case (.indoor, .cycling): .indoorCycling
    case (.indoor, .rowing): .indoorRowing
    case (.virtual, _): .virtual
    case (_, .strength): .strengthTraining
    default: .generic
    }
  }

  private mutating func writeHeading() {
    let start = activity.time(at: 0)
    // Two athletes can start in the same second, but not on the same devices.
    let identity = activity.devices.map(\.id).joined() + String(start)
    file.append(.fileID(.activity, created: start, identity: identity))
    file.append(
      FITMessage(.deviceInfo) {
        $0[.timestamp] = start
        $0[FITDeviceInfo.deviceIndex] = 0
        $0[FITDeviceInfo.manufacturer] = FITMessage.developmentManufacturer
        $0[FITDeviceInfo.productName] = "Watthouse"
      })
    for (index, device) in activity.devices.prefix(250).enumerated() {
      file.append(
        FITMessage(.deviceInfo) {
          $0[.timestamp] = start
          $0[FITDeviceInfo.deviceIndex] = index + 1
          $0[FITDeviceInfo.sourceType] = device.fitCodes.source
          $0[FITDeviceInfo.deviceType] = device.fitCodes.type
          $0[FITDeviceInfo.productName] = device.name
        })
    }
    // The sport is stated early too, so that a copy that is cut short still has it.
    file.append(
      FITMessage(.sport) {
        $0[FITSport.sport] = activity.sport.fitCode
        $0[FITSport.subSport] = subSport.rawValue
      })
    if let name = activity.name, !name.isEmpty {
      file.append(FITMessage(.workout) { $0[FITWorkout.name] = name })
    }
  }

  private mutating func writeSample(at index: Int, columns: [Column], dragFactor: Double?) {
    let sample = activity.samples[index]
    if index == 0 || endTime(of: index - 1) < activity.time(at: index) {
      if index > 0 { file.append(.timer(isRunning: false, at: endTime(of: index - 1))) }
      file.append(.timer(isRunning: true, at: activity.time(at: index)))
    }
    file.append(
      FITMessage(.record) { record in
        record[.timestamp] = activity.time(at: index)
        // NaN is stored as unknown, so that all records share one definition.
        for column in columns { record[column.field] = column.value(sample) ?? .nan }
        // FIT has no field for the drag factor, and this is the nearest.
        record[FITRecord.resistance] = dragFactor
        record[FITRecord.leftRightBalance] = sample.balancePercent.map {
          228 - Int(saturating: $0).clamped(to: 0...100)
        }
      })
    for first in stride(from: 0, to: sample.rrMilliseconds.count, by: 5) {
      let beats = sample.rrMilliseconds[first...].prefix(5).map { Double($0) / 1000 }
      let padding = [Double](repeating: .nan, count: 5 - beats.count)
      file.append(FITMessage(.hrv) { $0[FITHRV.intervals] = beats + padding })
    }
  }

  private mutating func writeLap(_ source: Lap, number: Int) {
    let range = source.range
    var lap = totals(.lap, .lap, over: range)
    if let (seconds, metres) = source.stated {
      lap.state(.lap, seconds: seconds, metres: metres, strokes: source.work?.strokes)
      lap[FITSummary.lap.calories] = source.work?.kilocalories
      lap[FITLap.intensity] = source.isRest ? 1 : 0
      if let rate = source.work?.rate { lap[FITSummary.lap.averageCadence] = rate }
      if !source.isRest { lap[FITSummary.lap.averagePower] = source.split?.power?.watts }
    }
    lap[.messageIndex] = number
    lap[FITEvent.event] = 9
    lap[FITSummary.lap.trigger] = range.upperBound == activity.samples.count ? 7 : 0
    file.append(lap)
  }

  private mutating func writeEnding(lapCount: Int, ftp: Power?, utcOffset: Int) {
    let end = endTime(of: activity.samples.count - 1)
    file.append(.timer(isRunning: false, at: end))
    var session = totals(.session, .session, over: activity.samples.indices)
    if let erg = activity.ergToWrite {
      let seconds = erg.workSeconds + erg.restSeconds
      session.state(.session, seconds: seconds, metres: erg.metres, strokes: erg.strokes)
      session[FITSummary.session.strokeDistance] = erg.strokes.map { erg.workMetres / $0 }
      session[FITSummary.session.calories] = erg.kilocalories
    }
    session[.messageIndex] = 0
    session[FITEvent.event] = 8
    session[FITSummary.session.trigger] = 0
    session[FITSession.firstLapIndex] = 0
    session[FITSession.lapCount] = lapCount
    session[FITSession.thresholdPower] = (ftp ?? activity.statedFTP)?.watts
    let load = ActivitySummary(activity).load(ftp: ftp)
    session[FITSession.load] = estimates.load ?? load?.load
    session[FITSession.intensity] = estimates.load == nil ? load?.intensity : nil
    file.append(session)
    file.append(
      FITMessage(.activity) {
        $0[.timestamp] = end
        $0[FITActivity.timerTime] = session[FITSummary.session.timerTime]
        $0[FITActivity.sessionCount] = 1
        $0[FITActivity.type] = 0
        $0[FITActivity.event] = 26
        $0[FITActivity.eventType] = 1
        $0[FITActivity.localTimestamp] = end + utcOffset
      })
  }

  /// When the time that a sample stands for is over.
  private func endTime(of index: Int) -> Int {
    guard !activity.samples.isEmpty else {
      return activity.time(at: 0) + ActivitySummary(activity).durationSeconds
    }
    return activity.time(at: index) + activity.samples.heldSeconds(at: index)
  }

  private func totals(_ kind: FITMessage.Kind, _ fields: FITSummary, over range: Range<Int>)
    -> FITMessage
  {
    let summary = estimates.summary(of: activity, in: range)
    let samples = activity.samples[range]
    let start = activity.time(at: range.lowerBound)
    // A pause between two laps belongs to the first, so that laps leave no gaps.
    let isLast = range.upperBound == activity.samples.count
    let end = isLast ? endTime(of: range.upperBound - 1) : activity.time(at: range.upperBound)
    let heights = samples.compactMap(\.altitudeMetres)
    let cadence = Series(.cadence, of: activity.samples, in: range)
    return FITMessage(kind) {
      $0[.timestamp] = end
      $0[FITEvent.eventType] = 1
      $0[fields.startTime] = start
      $0[fields.sport] = activity.sport.fitCode
      $0[fields.subSport] = subSport.rawValue
      $0[fields.elapsedTime] = Double(end - start)
      $0[fields.timerTime] = Double(summary.movingSeconds)
      $0[fields.distance] = summary.distanceMetres
      $0[fields.calories] = summary.kilocalories
      $0[fields.averageSpeed] = summary.distanceMetres.map { $0 / Double(summary.movingSeconds) }
      $0[fields.maximumSpeed] = samples.compactMap(\.metresPerSecond).max()
      $0[fields.averageHeartRate] = summary.averageHeartRateBpm
      $0[fields.maximumHeartRate] = summary.maxHeartRateBpm
      $0[fields.averageCadence] = summary.averageCadenceRpm
      $0[fields.maximumCadence] = samples.compactMap(\.cadenceRpm).max()
      $0[fields.averagePower] = summary.averageWatts
      $0[fields.maximumPower] = summary.maxWatts
      $0[fields.weightedPower] = summary.weightedWatts
      $0[fields.work] = summary.workKilojoules.map { $0 * 1000 }
      $0[fields.cycles] = cadence.values.isEmpty ? nil : cadence.sum / 60
      $0[fields.ascent] = summary.ascentMetres
      guard let ascent = summary.ascentMetres, let first = heights.first, let last = heights.last
      else { return }
      $0[fields.descent] = max(0, ascent - (last - first))
    }
  }
}

extension FITMessage {
  /// Puts an erg's own figures in a lap or a session.
  fileprivate mutating func state(
    _ fields: FITSummary, seconds: Double, metres: Double, strokes: Double?
  ) {
    self[fields.timerTime] = seconds
    self[fields.elapsedTime] = max(seconds, self[fields.elapsedTime] ?? 0)
    self[fields.distance] = metres
    self[fields.averageSpeed] = metres / seconds
    self[fields.cycles] = strokes
    self[fields.strokeDistance] = strokes.map { metres / $0 }
  }
}

extension Activity.Device {
  /// FIT's `source_type`, and its `device_type` in that source's numbering.
  fileprivate var fitCodes: (source: Int, type: Int?) {
    let types: (ant: Int, bluetooth: Int)? =
      switch kind {
      case .heartRate: (120, 1)
      case .power: (11, 2)
      case .speedCadence: (121, 3)
      case .trainer, .tacx, .wahoo, .bikeErg: (17, 7)
      case .rower, .reflex, .controller, nil: nil
      }
    return switch id.prefix(while: { $0 != ":" }) {
    case "ant": (1, types?.ant)
    case "tcp": (4, nil)
    case "demo", "replay": (5, nil)
    default: (3, types?.bluetooth)
    }
  }
}
