import FitnessUnits
import WatthouseBasics

/// A split of a piece, or an interval with the rest after it.
package struct ErgSplit: Hashable, Codable, Sendable {
  /// The work, to the tenth and the metre once it is finished.
  package var seconds = 0.0
  package var metres = 0.0
  package var restSeconds = 0.0
  package var restMetres = 0.0
  package var isInterval = false
  /// Counts the workouts that a monitor ran in one ride.
  package var piece = 0
  /// The `second` of the samples at which the work began, and at which the rest did.
  package var startSecond = 0
  package var restSecond: Int?
  package var rate: Double?
  package var heartRateBpm: Double?
  package var kilocalories: Double?
  package var strokes: Double?
  package var dragFactor: Double?
  /// Set while the monitor's figures for it are missing, so that it rests on the last reading.
  package var isEstimated: Bool?

  package init() {}
}

/// What was done on an erg, in its owner's terms.
package struct ErgRecord: Hashable, Codable, Sendable {
  package enum Source: String, Codable, Sendable {
    case monitor
    /// Timed during the ride, from a machine that sends no splits.
    case ride
    /// Worked out afterwards, to the second.
    case samples
  }

  private let disciplineId: String
  package let source: Source
  package let splits: [ErgSplit]
  /// What the machine counted that is in no split, as when an interval passed in a drop-out.
  var otherMetres = 0.0
  /// The pieces whose time leaves out a pause or the start, so that they are no bests.
  var pausedPieces: [Int]?
  package var kilocalories: Double?

  package init(_ discipline: Discipline, source: Source, splits: [ErgSplit]) {
    (disciplineId, self.source, self.splits) = (discipline.id, source, splits)
  }

  package var discipline: Discipline { Discipline(id: disciplineId) ?? .rower }
  package var workSeconds: Double { splits.sum(\.seconds).rounded(places: 1) }
  package var workMetres: Double { splits.sum(\.metres) }
  package var restSeconds: Double { splits.sum(\.restSeconds).rounded() }
  package var restMetres: Double { splits.sum(\.restMetres).rounded() }
  package var metres: Double { workMetres + restMetres + otherMetres }
  package var pace: Double? { discipline.pace(metres: workMetres, seconds: workSeconds) }
  package var strokes: Double? {
    splits.contains { $0.strokes != nil } ? splits.sum { $0.strokes ?? 0 } : nil
  }
  package var rate: Double? { mean(\.rate) }
  package var dragFactor: Double? { mean(\.dragFactor) }
  package var heartRateBpm: Double? { mean(\.heartRateBpm) }
  package var reports: [ErgSplitReport] {
    let discipline = discipline
    return splits.enumerated().map { ErgSplitReport($1, number: $0 + 1, on: discipline) }
  }

  /// What is missing from it, in a sentence or two.
  package var warning: String? {
    let numbers = reports.filter { $0.split.isEstimated == true }.map { String($0.number) }
    let noun = splits.contains(where: \.isInterval) ? "interval" : "split"
    let estimates =
      "The monitor's figures did not arrive for \(noun)\(numbers.count > 1 ? "s" : "") "
      + "\(numbers.joined(separator: ", ")), so the last reading stands in."
    let missed = "\(otherMetres.groupedText) m are in no \(noun), as readings were lost."
    let parts = (numbers.isEmpty ? [] : [estimates]) + (otherMetres > 0 ? [missed] : [])
    return parts.isEmpty ? nil : parts.joined(separator: " ")
  }

  /// Its pieces that can be bests: those of a ranked length, from a standing start.
  package var rankedPieces: [(length: ErgLength, seconds: Double, metres: Double)] {
    guard source != .samples else { return [] }
    let whole = pieces.filter { piece in
      pausedPieces?.contains(piece.splits[0].piece) != true
        && !piece.splits.contains { $0.isEstimated == true }
    }
    return whole.flatMap { _, seconds, metres in
      discipline.rankedPieces.filter { $0 == .metres(metres) || $0 == .seconds(seconds) }
        .map { ($0, seconds, metres) }
    }
  }

  /// Its workouts that have no intervals, with their totals.
  var pieces: [(splits: [ErgSplit], seconds: Double, metres: Double)] {
    Dictionary(grouping: splits, by: \.piece).sorted { $0.key < $1.key }.map(\.value)
      .filter { !$0.contains(where: \.isInterval) }
      .map { ($0, $0.sum(\.seconds).rounded(places: 1), $0.sum(\.metres)) }
  }

  /// Weighted by time.
  private func mean(_ value: (ErgSplit) -> Double?) -> Double? {
    let known = splits.filter { value($0) != nil }
    let seconds = known.sum(\.seconds)
    return seconds > 0 ? known.sum { $0.seconds * (value($0) ?? 0) } / seconds : nil
  }
}

extension ErgRecord {
  /// For a row indoors that was not recorded as an erg's: a split for each 500 m of its samples.
  package init?(workedOutFrom activity: Activity) {
    let discipline = Discipline(sport: activity.sport)
    guard let size = discipline.paceMetres, activity.setting != .outdoor else { return nil }
    var log = ErgLog()
    var reached = 0.0
    for (index, sample) in activity.samples.enumerated() {
      let seconds = Double(activity.samples.heldSeconds(at: index))
      let total = sample.distanceMetres?.within(reached...reached + 1e4) ?? reached
      log.second = sample.second
      log.observe(rate: sample.cadenceRpm, bpm: sample.heartRateBpm, seconds: seconds)
      log.work(seconds: seconds, metres: total - reached)
      if log.open.metres >= size {
        log.cut(at: .metres(size), speed: (total - reached) / seconds, isInterval: false)
      }
      reached = total
    }
    log.close(isInterval: false)
    guard !log.splits.isEmpty else { return nil }
    self.init(discipline, source: .samples, splits: log.splits)
  }
}

extension ErgRecord: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("discipline", "On an erg: `rower`, `ski_erg` or `bike_erg`", \.disciplineId)
    fields.add("pace_distance_m", "The distance that its paces are for", \.discipline.paceMetres)
    fields.add("is_from_monitor", "Whether its splits are a monitor's own, with none missed") {
      $0.source == .monitor && $0.warning == nil
    }
    fields.add("splits_warning", "What is missing from its splits", \.warning)
    fields.add("work_s", "The time without rests", \.workSeconds)
    fields.add("work_m", "The distance without rests", \.workMetres)
    fields.add("pace_s", "Of the work, for `pace_distance_m`") { $0.pace?.rounded(places: 1) }
    fields.add("average_pace_s_per_500m", "Of the work") {
      (500 * $0.workSeconds / $0.workMetres).rounded(places: 2) as Double?
    }
    fields.add("work_power_w", "The power of that pace") {
      $0.pace.map { Ergometer.power(atPace: $0).watts.rounded() }
    }
    fields.add("rate", "Strokes or turns a minute, in the work") { $0.rate?.rounded() }
    fields.add("work_heart_rate_bpm", "The mean in the work") { $0.heartRateBpm?.rounded() }
    fields.add("rest_s", "Of all rests") { $0.restSeconds > 0 ? $0.restSeconds : nil }
    fields.add("rest_m", "Covered in them") { $0.restSeconds > 0 ? $0.restMetres : nil }
    fields.add("stroke_count", "In the work", \.strokes)
    fields.add("metres_per_stroke", "In the work") { record in
      record.strokes.map { (record.workMetres / $0).rounded(places: 2) }
    }
    fields.add("drag_factor", "The mean") { $0.dragFactor?.rounded() }
    fields.add("splits", "Its splits or intervals", \.reports)
  }
}

/// A split with its place and its pace.
package struct ErgSplitReport: JSONObject {
  package let split: ErgSplit
  package let number: Int
  package let pace: Double?

  init(_ split: ErgSplit, number: Int, on discipline: Discipline) {
    (self.split, self.number) = (split, number)
    pace = discipline.pace(metres: split.metres, seconds: split.seconds)
  }

  package var power: Power? { pace.map(Ergometer.power(atPace:)) }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("number", "From 1", \.number)
    fields.add("duration_s", "Of the work, in tenths", \.split.seconds)
    fields.add("distance_m", "Of the work", \.split.metres)
    fields.add("pace_s", "For 500 m, or a BikeErg's 1,000 m") { $0.pace?.rounded(places: 1) }
    fields.add("power_w", "The power of that pace") { $0.power?.watts.rounded() }
    fields.add("rate", "Strokes or turns a minute", \.split.rate)
    fields.add("heart_rate_bpm", "The mean", \.split.heartRateBpm)
    fields.add("energy_kcal", "As the monitor counts it", \.split.kilocalories)
    fields.add("stroke_count", "In the work", \.split.strokes)
    fields.add("drag_factor", "The mean", \.split.dragFactor)
    fields.add("rest_s", "The rest after it") { $0.rest?.restSeconds.rounded() }
    fields.add("rest_m", "Covered in that rest") { $0.rest?.restMetres.rounded() }
    fields.add("is_interval", "False for a split of one piece", \.split.isInterval)
    fields.add(
      "is_estimated", "Present if the monitor's figures did not arrive", \.split.isEstimated)
    fields.add("start_s", "The samples' `t_s` at its start", \.split.startSecond)
  }

  private var rest: ErgSplit? { split.restSeconds > 0 ? split : nil }
}

extension Sequence<ErgSplit> {
  func sum(_ value: (ErgSplit) -> Double) -> Double { reduce(0) { $0 + value($1) } }
}
