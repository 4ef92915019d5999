import Training
import WatthouseBasics

extension ActivityRecord {
  /// The FTP that it is judged by.
  package func ftp(of athlete: Athlete) -> Power? {
    ownFTP ?? athlete.ftp(for: summary.sport, on: day)
  }

  /// From power; else from heart rate; else from perceived effort. The athlete's word comes before a
  /// heart rate whose limits would be a guess.
  package func load(of athlete: Athlete) -> TrainingLoad? {
    let watts = isTotalsOnly ? summary.weightedWatts ?? summary.averageWatts : summary.weightedWatts
    let byPower = TrainingLoad(
      weightedWatts: watts, seconds: summary.poweredSeconds, ftp: ftp(of: athlete))
    if let byPower, isPowerWhole { return byPower }
    let byEffort = perceivedEffort.map {
      TrainingLoad(perceivedEffort: $0, seconds: summary.movingSeconds)
    }
    let model = athlete.heartRateModel(for: summary.sport, on: day)
    let byHeartRate = isHeartRateWhole || byEffort == nil ? model.load(of: heartRates) : nil
    let best = model.isThresholdAssumed ? byEffort ?? byHeartRate : byHeartRate ?? byEffort
    // Each of two sensors may have covered only a little of the time.
    if let byPower, byPower.load > best?.load ?? -1 { return byPower }
    return best
  }

  package func judged(for athlete: Athlete) -> JudgedActivity { JudgedActivity(self, athlete) }

  package func json(for athlete: Athlete) -> JSON { judged(for: athlete).json }

  /// False where the meter gave only zeros, or nothing for over half of the time.
  fileprivate var isPowerWhole: Bool {
    summary.averageWatts ?? 0 > 0 && 2 * summary.poweredSeconds >= summary.movingSeconds
  }

  private var isHeartRateWhole: Bool { 2 * heartRates.seconds >= summary.movingSeconds }
}

/// An activity with the figures that depend on its athlete's limits of that day.
package struct JudgedActivity: Sendable {
  package enum EnergyKind: String, JSONChoice {
    case power
    case heartRate = "heart_rate"
    case stated
  }

  package let record: ActivityRecord
  package let athlete: Athlete
  package let ftp: Power?
  package let load: TrainingLoad?
  /// The record's, with the energy from heart rate where that is the better.
  package private(set) var summary: ActivitySummary
  package private(set) var energyKind: EnergyKind?
  /// What its figures rest on that the athlete has not given.
  package private(set) var assumptions: [HeartRateModel.Assumption] = []

  fileprivate init(_ record: ActivityRecord, _ athlete: Athlete) {
    (self.record, self.athlete, summary) = (record, athlete, record.summary)
    (ftp, load) = (record.ftp(of: athlete), record.load(of: athlete))
    energyKind =
      summary.statedKilocalories != nil ? .stated : summary.kilocalories.map { _ in .power }
    let needsEnergy = energyKind != .stated && !record.isPowerWhole
    guard needsEnergy || load?.kind == .heartRate else { return }
    let model = athlete.heartRateModel(for: summary.sport, on: record.day)
    if load?.kind == .heartRate, model.isThresholdAssumed { assumptions.append(.maxHeartRate) }
    let mass = athlete.mass(on: record.day)
    guard needsEnergy,
      let energy = model.kilocalories(of: record.heartRates, mass: mass ?? Athlete.assumedMass),
      energy > summary.kilocalories ?? 0
    else { return }
    (summary.statedKilocalories, energyKind) = (energy, .heartRate)
    if athlete.birthDay == nil { assumptions.append(.age) }
    if mass == nil { assumptions.append(.mass) }
  }

  /// How the effort was spread, by power where that gives the load, and else by heart rate.
  package struct Effort: Sendable {
    /// The zone of its hard work, from 0.
    package let zone: Int?
    /// The seconds in each zone. Heart rate has only the first five.
    package let zoneSeconds: [Int]
    /// Its course over time, where 1 is the threshold.
    package let shape: [Double]
  }

  package var effort: Effort? {
    guard let profile = record.profile else { return nil }
    let isOutdoors = record.setting == .outdoor
    if let ftp, load?.kind == .power {
      let zones = Zones.power(ftp: ftp)
      return Effort(
        zone: zones.hardWork(in: profile.sustainedPower, isOutdoors: isOutdoors),
        zoneSeconds: zones.seconds(in: profile.power),
        shape: profile.powerShape.map { Double($0) / ftp.watts })
    }
    guard !profile.heartRateShape.isEmpty else { return nil }
    let (zones, rates) = (
      athlete.heartRateZones(for: summary.sport, on: record.day), record.heartRates
    )
    let threshold = athlete.heartRateModel(for: summary.sport, on: record.day).thresholdBpm
    return Effort(
      zone: zones?.hardWork(in: rates, isOutdoors: false),
      zoneSeconds: zones?.seconds(in: rates) ?? [],
      shape: profile.heartRateShape.map { Double($0) / threshold })
  }
}

extension JudgedActivity: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "What routes and commands name it by", \.record.id)
    fields.include(\.summary)
    fields.add("athlete_id", "Whose it is", \.record.athleteId)
    fields.add("athlete", "Their name", \.athlete.name)
    fields.add("day", "The local day on which it began", \.record.day)
    fields.add("origin", "Where it came from. `real` was recorded here", \.record.origin)
    fields.add("state", "Whether it has ended", \.record.state)
    fields.add("setting", "`virtual` is indoors along a road", \.record.setting)
    fields.add("ftp_w", "The FTP that it is judged by", \.ftp?.watts)
    fields.add("intensity", "Weighted power over FTP") {
      $0.load?.kind == .power ? $0.load?.intensity.rounded(places: 3) : nil
    }
    fields.add("load", "100 is an hour at threshold") { $0.load?.load.rounded(places: 1) }
    fields.add("load_kind", "What the load was worked out from", \.load?.kind)
    fields.add("energy_kind", "What the energy was worked out from", \.energyKind)
    fields.add("assumed", "What its load or energy needs, and the athlete has not given") {
      $0.assumptions.isEmpty ? nil : $0.assumptions
    }
    fields.includeIfPresent(\.effort)
    fields.add("perceived_effort", "From 1 to 10", \.record.perceivedEffort)
    fields.add("notes", "Free text", \.record.notes)
    fields.add("workout", "The name of the workout that was ridden", \.record.plan?.name)
    fields.add("test_ftp_w", "The FTP that its test found", \.record.test?.ftp.watts)
    fields.add("duplicate_of", "The recording that stands in its place", \.record.duplicateOf)
    fields.add("other_recordings", "How many others it stands for") {
      $0.record.otherRecordings > 0 ? $0.record.otherRecordings : nil
    }
    func mark(_ key: String, _ meaning: String, _ isSet: (ActivityRecord) -> Bool) {
      fields.add(key, meaning) { isSet($0.record) ? true : nil }
    }
    mark("totals_only", "Present if it has no samples", \.isTotalsOnly)
    mark("power_estimated", "Present if its power is from a speed curve", \.isPowerEstimated)
    mark("deleted", "Present if it is deleted", \.isDeleted)
  }
}

extension JudgedActivity.Effort: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("zone", "The zone of its hard work, from 1 to 7") { $0.zone.map { $0 + 1 } }
    fields.add("zone_name", "That zone's name") { $0.zone.map { Zones.cogganNames[$0] } }
    fields.add("shape", "Up to 24 means over its time, where 1 is the threshold") {
      $0.shape.map { $0.rounded(places: 2) }
    }
  }
}
