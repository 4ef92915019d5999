import FitnessUnits
import WatthouseBasics

extension Readings: JSONObject {
  /// The keys of a reading line.
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("heart_rate_bpm", "The heart rate", \.heartRate?.beatsPerMinute)
    fields.add("rr_intervals_s", "The times between new beats") {
      $0.rrIntervals.isEmpty ? nil : $0.rrIntervals.map { $0.inSeconds.rounded(places: 6) }
    }
    fields.add("sensor_contact", "Whether a strap touches skin", \.hasSkinContact)
    fields.add("power_w", "The power") { $0.power?.watts.rounded(places: 1) }
    fields.add("power_estimated", "Present if the power comes from a speed curve") {
      $0.isPowerEstimated ? true : nil
    }
    fields.add("average_power_w", "The device's own mean", \.averagePower?.watts)
    fields.add("cadence_rpm", "The pedalling rate") { $0.cadence?.perMinute.rounded(places: 2) }
    fields.add("speed_mps", "The speed") { $0.speed?.metresPerSecond.rounded(places: 3) }
    fields.add("distance_m", "The device's own total") { $0.distance?.metres.rounded(places: 2) }
    fields.add("resistance_level", "On the machine's own scale", \.resistanceLevel)
    fields.add("elapsed_s", "The device's own clock") { $0.elapsed?.inSeconds.rounded(places: 2) }
    fields.add("energy_kj", "The energy spent", \.energyKilojoules)
    fields.add("energy_kcal", "The energy spent", \.energyKilocalories)
    fields.add("stroke_rate_spm", "The rowing or skiing rate", \.strokeRate?.perMinute)
    fields.add("stroke_count", "The strokes so far", \.strokeCount)
    fields.add("pace_s_per_500m", "The pace") { $0.pacePer500Metres?.inSeconds.rounded(places: 2) }
    fields.add("drag_factor", "A Concept2 flywheel's", \.dragFactor)
    fields.add("pedal_balance_percent", "One pedal's share of the power", \.pedalBalancePercent)
    fields.add("wheel_revolutions", "The raw counter", \.wheelRevolutions)
    fields.add("wheel_event_ticks", "The raw time of the latest turn", \.wheelEventTicks)
    fields.add("crank_revolutions", "The raw counter", \.crankRevolutions)
    fields.add("crank_event_ticks", "The raw time of the latest turn", \.crankEventTicks)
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
