import Training
import WatthouseStore

/// One activity in depth, beside what its athlete had done before it.
package struct Analysis: Sendable {
  let judged: JudgedActivity
  let activity: Activity
  let originalName: String?
  let otherRecordings: [JudgedActivity]
  let lastTime: (judged: JudgedActivity, samples: [Sample])?
  /// By length, the best power of the athlete's earlier activities in this sport.
  let previousBests: [Int: Double]
  /// The model behind the W′ balance, and whether it was fitted or only assumed from FTP.
  let wPrime: (model: CriticalPower, isFitted: Bool)?

  var record: ActivityRecord { judged.record }

  init(of id: String, in records: Records) throws {
    let record = try records.record(id: id)
    judged = try records.judge([record])[0]
    activity = try records.activity(id: record.id)
    originalName = try records.originalName(of: record.id)
    otherRecordings = try records.judge(records.otherRecordings(of: record))
    lastTime = try records.previousRide(of: record).map {
      (try records.judge([$0])[0], try records.activity(id: $0.id).samples)
    }

    let curve = PowerCurve(athleteId: record.athleteId, sport: record.summary.sport, in: records)
    let earlier = try curve.bests(of: BestEffort.usualSeconds, before: record.listedAt)
    previousBests = Dictionary(earlier.map { ($0.effort.seconds, $0.effort.watts) }) { $1 }

    let ftp = judged.ftp
    let recent = try curve.bests(on: record.day.advanced(by: -90)...record.day).map(\.effort)
    // A fit far below FTP comes from efforts that were not all out.
    if let fit = CriticalPower(fitting: recent), fit.isPlausible,
      fit.watts >= 0.95 * (ftp?.watts ?? 0)
    {
      wPrime = (fit, true)
    } else {
      wPrime = ftp.map { (CriticalPower(watts: $0.watts, wPrimeJoules: 20_000), false) }
    }
  }

  /// The W′ balance at each sample, in joules.
  var balances: [Double]? {
    record.summary.poweredSeconds > 0 ? wPrime?.model.balances(over: activity.samples) : nil
  }

  var powerZones: Zones? { judged.ftp.map(Zones.power) }

  /// They are a guess only where the load is one too, which the activity says.
  var heartRateZones: Zones? {
    judged.assumptions.contains(.maxHeartRate)
      ? judged.athlete.heartRateProfile(for: activity.sport, on: record.day).zones
      : judged.athlete.heartRateZones(for: activity.sport, on: record.day)
  }
}
