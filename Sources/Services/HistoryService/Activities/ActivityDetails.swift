import Training
import WatthouseBasics
import WatthouseStore

/// All that an activity's page shows, apart from its samples.
package struct ActivityDetails: JSONObject {
  private let analysis: Analysis
  private let intervals: [ActivityPart]
  private let distributions: ActivityDistributions
  private let efforts: [Effort]
  private let balance: Balance?
  private let plan: Plan?
  private let lastTime: LastTime?
  private let test: Test?

  package init(_ analysis: Analysis) {
    let (record, samples) = (analysis.record, analysis.activity.samples)
    let power = Series(.power, of: samples)
    self.analysis = analysis
    intervals = samples.lapRanges.enumerated().map { ActivityPart(of: analysis, lap: $0, in: $1) }
    distributions = ActivityDistributions(of: analysis, power: power)
    efforts = power.bestEfforts(of: BestEffort.usualSeconds).filter { $0.watts > 0 }.map {
      Effort(effort: $0, previous: record.counts ? analysis.previousBests[$0.seconds] : nil)
    }
    balance = analysis.balances?.min().flatMap { lowest in
      analysis.wPrime.map { Balance(model: $0.model, isFitted: $0.isFitted, lowestJoules: lowest) }
    }
    plan = record.plan.map {
      Plan(
        workout: $0, doneSeconds: record.summary.movingSeconds,
        adherence: Adherence(samples, in: samples.indices))
    }
    lastTime = analysis.lastTime.map {
      LastTime(judged: $0.judged, adherence: Adherence($0.samples, in: $0.samples.indices))
    }
    test = record.test.map {
      Test(
        result: $0, currentFTP: analysis.judged.athlete.ftp(for: record.summary.sport),
        canAccept: record.objectionToTest == nil && !$0.isAccepted)
    }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.analysis.judged)
    fields.add("own_ftp_w", "Its FTP, where that is not the athlete's of its day") {
      $0.analysis.record.ownFTP?.watts
    }
    fields.add("mass_kg", "The athlete's weight on its day") {
      $0.analysis.judged.athlete.mass(on: $0.analysis.record.day)?.kilograms
    }
    fields.add("has_positions", "Whether it has a track") {
      $0.analysis.activity.samples.contains { $0.position != nil }
    }
    fields.add("counts", "Whether it adds to bests, totals and fitness", \.analysis.record.counts)
    fields.add("original_name", "The file that it was imported from", \.analysis.originalName)
    fields.add("warnings", "What was wrong with that file", \.analysis.activity.warnings)
    fields.add("devices", "Those that took part") { $0.analysis.activity.devices.map(Device.init) }
    fields.add("intervals", "Each lap", \.intervals)
    fields.add("distributions", "The time at each value, and in each zone", \.distributions)
    fields.add("best_efforts", "The highest mean power for each usual length", \.efforts)
    fields.add("new_bests", "Those that beat all earlier ones") { $0.efforts.filter(\.isNewBest) }
    fields.add("w_prime", "The model of the W′ balance, and its lowest point", \.balance)
    fields.add("planned", "What its workout asked for", \.plan)
    fields.add("last_time", "The ride of the same workout before it", \.lastTime)
    fields.add("test", "What its test of FTP found", \.test)
    fields.add("recordings", "The other recordings of its session", \.analysis.otherRecordings)
    fields.add("separate", "Whether it is never taken for a double", \.analysis.record.isSeparate)
  }
}

extension ActivityDetails {
  fileprivate struct Device: JSONObject {
    let device: Activity.Device

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "What it calls itself", \.device.name)
      fields.add("kind", "Like `trainer` or `heart-rate`", \.device.kind?.rawValue)
    }
  }

  fileprivate struct Effort: JSONObject {
    let effort: BestEffort
    let previous: Double?

    var isNewBest: Bool { previous.map { effort.watts.rounded() > $0.rounded() } ?? false }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("duration_s", "Its length", \.effort.seconds)
      fields.add("power_w", "The mean") { $0.effort.watts.rounded(places: 1) }
      fields.add("previous_best_w", "The best before it") { $0.previous?.rounded(places: 1) }
      fields.add("is_new_best", "Whether it beats that", \.isNewBest)
    }
  }

  fileprivate struct Balance: JSONObject {
    let model: CriticalPower
    let isFitted: Bool
    let lowestJoules: Double

    static func list(_ fields: inout JSONFields<Self>) {
      fields.include(\.model)
      fields.add("is_fitted", "False if the model is only assumed from FTP", \.isFitted)
      fields.add("lowest_balance_kj", "The least that was left") {
        ($0.lowestJoules / 1000).rounded(places: 1)
      }
    }
  }

  fileprivate struct Plan: JSONObject {
    let workout: PlannedWorkout
    let doneSeconds: Int
    let adherence: Adherence?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "The workout's", \.workout.name)
      fields.add("duration_s", "Known if the clock ends every step", \.workout.seconds)
      fields.add("load", "Known if each has a power target too") {
        $0.workout.load?.rounded(places: 1)
      }
      fields.add("work_kj", "Likewise") { $0.workout.workKilojoules?.rounded(places: 1) }
      fields.add("done_percent", "The time ridden, as a share of the planned, up to 100") { plan in
        plan.workout.seconds.map { min(100, 100 * plan.doneSeconds / max(1, $0)) }
      }
      fields.add("on_target_percent", "The time within 5% or 10 W of the target") {
        $0.adherence?.onTargetPercent
      }
    }
  }

  fileprivate struct LastTime: JSONObject {
    let judged: JudgedActivity
    let adherence: Adherence?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.include(\.judged)
      fields.add("on_target_percent", "The time within 5% or 10 W of the target") {
        $0.adherence?.onTargetPercent
      }
    }
  }

  fileprivate struct Test: JSONObject {
    let result: FTPTest
    let currentFTP: Power?
    let canAccept: Bool

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("kind", "Which test it was", \.result.kind)
      fields.add("ftp_w", "The FTP that it found", \.result.ftp.watts)
      fields.add("current_ftp_w", "The athlete's FTP today", \.currentFTP?.watts)
      fields.add("is_accepted", "Whether the athlete took it", \.result.isAccepted)
      fields.add("can_accept", "False once it is, and for a demo or a replay", \.canAccept)
    }
  }
}
