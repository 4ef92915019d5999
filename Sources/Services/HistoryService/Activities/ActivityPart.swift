import Training
import WatthouseBasics
import WatthouseStore

/// The figures of an interval, or of any other part of an activity.
package struct ActivityPart: JSONObject {
  private let seconds: (from: Int, to: Int)?
  private let summary: ActivitySummary
  private let load: TrainingLoad?
  private let adherence: Adherence?
  private var zone: Int?
  private var isWork: Bool?
  private var round: Int?

  /// The part from one sample's second to another's.
  package init(of analysis: Analysis, seconds: ClosedRange<Int>) {
    let samples = analysis.activity.samples
    let first = samples.firstIndex { $0.second >= seconds.lowerBound } ?? samples.count
    let end = samples.firstIndex { $0.second > seconds.upperBound } ?? samples.count
    self.init(of: analysis, in: first..<end)
  }

  init(of analysis: Analysis, in range: Range<Int>) {
    let samples = analysis.activity.samples
    seconds = range.last.map { (samples[range.lowerBound].second, samples[$0].second) }
    summary = ActivitySummary(analysis.activity, in: range)
    load = summary.load(ftp: analysis.judged.ftp)
    adherence = Adherence(samples, in: range)

    let whole = analysis.record.summary
    let (level, mean, zones) =
      whole.averageWatts ?? 0 > 0
      ? (adherence?.targetWatts ?? summary.averageWatts, whole.averageWatts, analysis.powerZones)
      : (summary.averageHeartRateBpm, whole.averageHeartRateBpm, analysis.heartRateZones)
    guard let level, let mean else { return }
    zone = zones?.index(of: level.rounded())
    isWork = zone ?? 0 >= 2 || level > 1.05 * mean
  }

  /// A lap. In a round timer, the bell tells work from rest, and not the heart.
  init(of analysis: Analysis, lap: Int, in range: Range<Int>) {
    self.init(of: analysis, in: range)
    guard let number = analysis.record.plan?.lapRounds?.dropFirst(lap).first else { return }
    (isWork, round) = (number > 0, number > 0 ? number : nil)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("from_s", "The `t_s` of its first sample", \.seconds?.from)
    fields.add("to_s", "The `t_s` of its last sample", \.seconds?.to)
    fields.include(\.summary.figures)
    fields.add("intensity", "Weighted power over FTP") { $0.load?.intensity.rounded(places: 3) }
    fields.add("load", "From its power") { $0.load?.load.rounded(places: 1) }
    fields.add("target_w", "The mean target") { $0.adherence?.targetWatts.rounded(places: 1) }
    fields.add("target_error_percent", "How far the mean power was above it") {
      $0.adherence.map { ($0.errorFraction * 100).rounded(places: 1) }
    }
    fields.add("on_target_percent", "The time within 5% or 10 W of the target") {
      $0.adherence?.onTargetPercent
    }
    fields.add("zone", "From 1 to 7: that of its target, or else of its mean") {
      $0.zone.map { $0 + 1 }
    }
    fields.add("is_work", "Whether it is a round, or above endurance or the mean", \.isWork)
    fields.add("round", "In a round timer, from 1", \.round)
  }
}

extension Adherence {
  var onTargetPercent: Double { (onTargetFraction * 100).rounded() }
}
