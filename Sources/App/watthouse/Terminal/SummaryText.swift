import FitnessUnits
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseSystemCalls

/// Like `1:05:09`.
func clockText(_ seconds: Int) -> String {
  let parts = [seconds / 60 % 60, seconds % 60].map { String(100 + $0).dropFirst() }
  return "\(seconds / 3600):\(parts[0]):\(parts[1])"
}

/// A summary for people: a heading, then a line for each figure that is known.
func describe(_ summary: JSON) -> String {
  func unit(_ name: String, per factor: Double = 1, places: Int = 0) -> (JSON) -> String? {
    { $0.double.map { ($0 / factor).text(places: places) + name } }
  }
  func clock(_ value: JSON) -> String? { value.double.map { clockText(Int(saturating: $0)) } }
  let figures: [(key: String, label: String, text: (JSON) -> String?)] = [
    ("start", "Start", { $0.string.flatMap(ISO8601.unixTime).map { LocalTime.text(Int($0)) } }),
    ("sport", "Sport", \.string), ("duration_s", "Duration", clock), ("moving_s", "Moving", clock),
    ("steps", "Steps", { $0.elements.isEmpty ? nil : String($0.elements.count) }),
    ("average_target_fraction", "Average target", unit("% of FTP", per: 0.01)),
    ("distance_m", "Distance", unit(" km", per: 1000, places: 2)),
    ("junctions", "Junctions", unit("")), ("ascent_m", "Ascent", unit(" m")),
    ("min_grade_percent", "Lowest grade", unit("%", places: 1)),
    ("max_grade_percent", "Highest grade", unit("%", places: 1)),
    ("average_power_w", "Average power", unit(" W")),
    ("weighted_power_w", "Weighted power", unit(" W")),
    ("max_power_w", "Highest power", unit(" W")), ("work_kj", "Work", unit(" kJ")),
    ("average_heart_rate_bpm", "Average heart rate", unit(" bpm")),
    ("average_cadence_rpm", "Average cadence", unit(" rpm")),
    ("rmssd_ms", "RMSSD", unit(" ms", places: 1)),
  ]
  let kind = summary["kind"].string ?? ""
  var lines = [
    kind.prefix(1).uppercased() + kind.dropFirst()
      + (summary["name"].string.map { ": " + $0 } ?? "")
  ]
  // The last sample counts for a second, so with no pause the time in motion is the longer.
  let hasPauses = summary["moving_s"].double ?? 0 < summary["duration_s"].double ?? 0
  for (key, label, text) in figures where key != "moving_s" || hasPauses {
    guard let value = text(summary[key]) else { continue }
    lines.append("  " + label + String(repeating: " ", count: 20 - label.count) + value)
  }
  if kind == "route", summary["ascent_m"] == .null {
    lines.append("  It has no elevation, so it rides flat.")
  }
  return lines.joined(separator: "\n")
}
