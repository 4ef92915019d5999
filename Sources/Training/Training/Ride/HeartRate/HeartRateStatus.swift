import WatthouseBasics

/// What a screen shows where the heart rate leads.
package struct HeartRateStatus: Sendable {
  /// The place in a round timer.
  package struct Round: JSONObject {
    package enum Phase: String, JSONChoice {
      case getReady = "get_ready"
      case round, rest, recover
    }

    package let number: Int
    package let count: Int
    package let phase: Phase

    init(_ progress: WorkoutProgress) {
      let isRound = progress.entries.map { $0.step.role != .rest }
      count = isRound.count { $0 }
      number = isRound.prefix(progress.mark.index + 1).count { $0 }
      if let step = progress.step, step.role != .rest {
        phase = .round
      } else {
        phase = number == 0 ? .getReady : number < count ? .rest : .recover
      }
    }

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("number", "The round in hand or just done, from 1", \.number)
      fields.add("count", "With those that were repeated", \.count)
      fields.add("phase", "`recover` follows the last round", \.phase)
    }
  }

  let profile: HeartRateProfile
  let bpm: Double?
  let totals: HeartRateTotals?
  let session: StrapSession?
  package let round: Round?

  package var isAlone: Bool { session != nil }
  package var isMorningReading: Bool { session?.isMorningReading == true }
  package var kilocalories: Double { totals?.kilocalories ?? 0 }
  package var load: Double { totals?.load ?? 0 }
  /// From 0.
  package var zone: Int? { bpm.map(profile.zones.index) }
}

extension HeartRateStatus: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("is_alone", "Whether it uses no machine, and a beat starts its clock", \.isAlone)
    fields.add("is_morning_reading", "Present if it gives a reading, and no activity") {
      $0.isMorningReading ? true : nil
    }
    fields.add("zone", "The present one, from 1 to 5") { $0.zone.map { $0 + 1 } }
    fields.include(\.profile)
    fields.add("zones_s", "The time in each zone") { status -> [Int] in
      status.profile.zones.names.indices.map { status.totals?.zoneSeconds.dropFirst($0).first ?? 0 }
    }
    fields.add("max_bpm", "The highest so far", \.totals?.highestBpm)
    fields.add("round", "In a round timer", \.round)
  }
}

extension HeartRateProfile: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("zone_tops_bpm", "The highest rate of each zone but the last") {
      $0.zones.tops.map { $0.rounded(.down) }
    }
    fields.add("threshold_bpm", "What a share of the threshold is taken of") {
      $0.model.thresholdBpm.rounded(places: 1)
    }
    fields.add("is_assumed", "Whether the athlete has given no limit and no birth date") {
      $0.model.isThresholdAssumed
    }
  }
}
