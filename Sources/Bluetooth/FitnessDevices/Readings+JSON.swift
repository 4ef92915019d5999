import FitnessUnits
import WatthouseBasics

extension Readings {
  /// The keys of a reading line.
  package var json: JSON {
    let beats = rrIntervals.map { $0.inSeconds.rounded(places: 6) }
    let members: [(String, (any JSONConvertible)?)] = [
      ("heart_rate_bpm", heartRate?.beatsPerMinute),
      ("rr_intervals_s", beats.isEmpty ? nil : beats),
      ("sensor_contact", hasSkinContact),
      ("power_w", power?.watts.rounded(places: 1)),
      ("power_estimated", isPowerEstimated ? true : nil),
      ("average_power_w", averagePower?.watts),
      ("cadence_rpm", cadence?.perMinute.rounded(places: 2)),
      ("speed_mps", speed?.metresPerSecond.rounded(places: 3)),
      ("distance_m", distance?.metres.rounded(places: 2)),
      ("resistance_level", resistanceLevel),
      ("elapsed_s", elapsed?.inSeconds.rounded(places: 2)),
      ("energy_kj", energyKilojoules),
      ("energy_kcal", energyKilocalories),
      ("stroke_rate_spm", strokeRate?.perMinute),
      ("stroke_count", strokeCount),
      ("pace_s_per_500m", pacePer500Metres?.inSeconds.rounded(places: 2)),
      ("drag_factor", dragFactor),
      ("pedal_balance_percent", pedalBalancePercent),
      ("wheel_revolutions", wheelRevolutions),
      ("wheel_event_ticks", wheelEventTicks),
      ("crank_revolutions", crankRevolutions),
      ("crank_event_ticks", crankEventTicks),
    ]
    return JSON(members)
  }
}

extension AthleteEvent {
  /// An element of a reading line's `events`.
  package var json: JSON {
    switch self {
    case .pressed(let button): ["type": "pressed", "button": button]
    case .released(let button): ["type": "released", "button": button]
    case .finishedSplit(let split):
      [
        "type": "split", "number": split.number,
        "duration_s": split.duration.inSeconds.rounded(places: 1),
        "distance_m": split.distance.metres,
        "rest_s": split.restDuration.inSeconds, "rest_distance_m": split.restDistance.metres,
      ]
    }
  }
}
