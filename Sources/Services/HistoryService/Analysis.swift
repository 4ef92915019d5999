import Training
import WatthouseBasics
import WatthouseSQLite
import WatthouseStore

/// One activity in depth, beside what its athlete had done before it.
struct Analysis: Sendable {
  private let record: ActivityRecord
  private let activity: Activity
  private let athlete: Athlete
  private let originalName: String?
  /// By length, the best power of the athlete's earlier activities in this sport.
  private let previousBests: [Int: Double]
  /// The model behind the W′ balance, and whether it was fitted or only assumed from FTP.
  private let wPrime: (model: CriticalPower, isFitted: Bool)?

  init(of id: String, in database: Database) throws {
    let record = try database.record(id: id)
    self.record = record
    activity = try database.activity(id: record.id)
    athlete = try database.athlete(id: record.athleteId)
    originalName = try database.value(
      "SELECT name FROM original_file WHERE activity_id = \(record.id)")

    let curve = PowerCurve(athleteId: record.athleteId, sport: record.summary.sport, in: database)
    let earlier = try curve.bests(of: BestEffort.usualSeconds, before: record.listedAt)
    previousBests = Dictionary(earlier.map { ($0.effort.seconds, $0.effort.watts) }) { $1 }

    let ftp = record.ftp(of: athlete)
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

  var json: JSON {
    let power = Series(.power, of: activity.samples)
    let devices: [JSON] = activity.devices.map { ["name": $0.name, "kind": $0.kind?.rawValue] }
    let details: JSON = [
      "own_ftp_w": record.ownFTP?.watts, "mass_kg": athlete.mass(on: record.day)?.kilograms,
      "has_positions": activity.samples.contains { $0.position != nil },
      "counts": record.counts, "original_name": originalName, "devices": devices,
      "intervals": activity.samples.lapRanges.map(figures),
      "distributions": distributions(power: power), "best_efforts": bestEfforts(power: power),
      "w_prime": wPrimeJSON,
    ]
    return record.json(for: athlete).merging(details)
  }

  var samplesJSON: JSON {
    func column(places: Int, _ value: (Sample) -> Double?) -> [Double?]? {
      let values = activity.samples.map { value($0)?.rounded(places: places) }
      return values.contains { $0 != nil } ? values : nil
    }
    func column(places: Int, _ channel: Series.Channel) -> [Double?]? {
      column(places: places) { channel.value(in: $0) }
    }
    let columns: [(String, [Double?]?)] = [
      ("power_w", column(places: 0, .power)), ("target_w", column(places: 0, .target)),
      ("heart_rate_bpm", column(places: 0, .heartRate)),
      ("cadence_rpm", column(places: 0, .cadence)),
      ("speed_mps", column(places: 2, .speed)), ("altitude_m", column(places: 1, \.altitudeMetres)),
      ("w_prime_balance_kj", balances?.map { ($0 / 1000).rounded(places: 1) }),
    ]
    return JSON([("t_s", activity.samples.map(\.second))]).merging(JSON(columns.map { ($0, $1) }))
  }

  func figures(seconds: ClosedRange<Int>) -> JSON {
    let samples = activity.samples
    let first = samples.firstIndex { $0.second >= seconds.lowerBound } ?? samples.count
    let end = samples.firstIndex { $0.second > seconds.upperBound } ?? samples.count
    return figures(of: first..<end)
  }

  private func figures(of range: Range<Int>) -> JSON {
    let summary = ActivitySummary(activity, in: range)
    let load = summary.load(ftp: record.ftp(of: athlete))
    let held = Adherence(activity.samples, in: range)
    let bounds: JSON = [
      "from_s": range.first.map { activity.samples[$0].second },
      "to_s": range.last.map { activity.samples[$0].second },
    ]
    let judged: JSON = [
      "intensity": load?.intensity.rounded(places: 3), "load": load?.load.rounded(places: 1),
      "target_w": held?.targetWatts.rounded(places: 1),
      "target_error_percent": held.map { ($0.errorFraction * 100).rounded(places: 1) },
      "on_target_percent": held.map { ($0.onTargetFraction * 100).rounded() },
    ]
    let own = summary.json.members.filter { !["kind", "name", "sport"].contains($0.key) }
    return .object(bounds.members + own + judged.members)
  }

  private func distributions(power: Series) -> JSON {
    func distribution(_ series: Series, width: Double, zones: Zones?) -> JSON? {
      guard !series.values.isEmpty else { return nil }
      let times: [JSON]? = zones.map { zones in
        zones.seconds(in: series).enumerated().map { index, seconds in
          let top = zones.tops.dropFirst(index).first?.rounded(.down)
          return ["name": zones.names[index], "up_to": top, "duration_s": seconds]
        }
      }
      return ["band_width": width, "bands_s": series.histogram(width: width), "zones": times]
    }
    let (sport, day) = (record.summary.sport, record.day)
    let heartRateZones = Zones.heartRate(
      threshold: athlete.thresholdHeartRate(for: sport, on: day),
      maximum: athlete.maxHeartRate(for: sport, on: day))
    return [
      "power": distribution(power, width: 20, zones: record.ftp(of: athlete).map(Zones.power)),
      "heart_rate": distribution(
        Series(.heartRate, of: activity.samples), width: 5, zones: heartRateZones),
      "cadence": distribution(
        Series(.cadence, of: activity.samples), width: sport == .rowing ? 2 : 5,
        zones: .cadence(for: sport)),
    ]
  }

  private func bestEfforts(power: Series) -> [JSON] {
    power.bestEfforts(of: BestEffort.usualSeconds).filter { $0.watts > 0 }.map { effort in
      let previous = record.counts ? previousBests[effort.seconds] : nil
      return [
        "duration_s": effort.seconds, "power_w": effort.watts.rounded(places: 1),
        "previous_best_w": previous?.rounded(places: 1),
        "is_new_best": previous.map { effort.watts.rounded() > $0.rounded() } ?? false,
      ]
    }
  }

  private var balances: [Double]? {
    record.summary.poweredSeconds > 0 ? wPrime?.model.balances(over: activity.samples) : nil
  }

  private var wPrimeJSON: JSON? {
    guard let wPrime, let lowest = balances?.min() else { return nil }
    let details: JSON = [
      "is_fitted": wPrime.isFitted, "lowest_balance_kj": (lowest / 1000).rounded(places: 1),
    ]
    return wPrime.model.json.merging(details)
  }
}

extension CriticalPower {
  var json: JSON {
    ["critical_power_w": watts.rounded(), "w_prime_kj": (wPrimeJoules / 1000).rounded(places: 1)]
  }
}
