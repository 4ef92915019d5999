import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseSystemCalls

/// Like `1:05:09`.
func clockText(_ seconds: Int) -> String {
  let parts = [seconds / 60 % 60, seconds % 60].map { String(100 + $0).dropFirst() }
  return "\(seconds / 3600):\(parts[0]):\(parts[1])"
}

/// What `inspect` can print: as JSON, or for people as a heading and a line for each known figure.
protocol PrintableSummary: JSONConvertible {
  var text: String { get }
}

extension ActivitySummary: PrintableSummary {
  var text: String {
    if let erg { return text(of: erg) }
    // The last sample counts for a second, so with no pause the time in motion is the longer.
    let hasPauses = movingSeconds < durationSeconds
    return summaryText(
      "Activity", name: name,
      [
        "Start": start.map { LocalTime.text($0) }, "Sport": sport.rawValue,
        "Duration": clockText(durationSeconds),
        "Moving": hasPauses ? clockText(movingSeconds) : nil,
        "Distance": kilometres(distanceMetres), "Ascent": figure(ascentMetres, " m"),
        "Average power": figure(averageWatts, " W"), "Weighted power": figure(weightedWatts, " W"),
        "Highest power": figure(maxWatts, " W"), "Work": figure(workKilojoules, " kJ"),
        "Average heart rate": figure(averageHeartRateBpm, " bpm"),
        "Average cadence": figure(averageCadenceRpm, " rpm"),
        "Energy": workKilojoules == nil ? figure(kilocalories, " kcal") : nil,
        "RMSSD": figure(rmssdMilliseconds, " ms", places: 1),
      ])
  }

  private func text(of erg: ErgRecord) -> String {
    let discipline = erg.discipline
    let figures = summaryText(
      discipline.name, name: name,
      [
        "Start": start.map { LocalTime.text($0) }, "Time": erg.workSeconds.clockText(places: 1),
        "Distance": erg.workMetres.groupedText + " m", "Pace": discipline.paceText(erg.pace),
        "Rest": restText(seconds: erg.restSeconds, metres: erg.restMetres),
        "Power": figure(erg.pace.map { Ergometer.power(atPace: $0).watts }, " W"),
        discipline.rate.name: figure(erg.rate, " " + discipline.rate.unit),
        "Heart rate": figure(erg.heartRateBpm, " bpm"),
        "Energy": figure(kilocalories, " kcal"), "Drag factor": figure(erg.dragFactor, ""),
      ])
    return figures + "\n\n" + erg.splitTable + (erg.warning.map { "\n\n" + $0 } ?? "")
  }
}

extension Workout: PrintableSummary {
  var text: String {
    summaryText(
      "Workout", name: name,
      [
        "Sport": sport.rawValue, "Duration": clockText(Int(saturating: seconds)),
        "Steps": String(steps.count),
        "Average target": figure(averageTargetFraction.map { $0 * 100 }, "% of FTP"),
      ])
  }
}

extension RouteSummary: PrintableSummary {
  var text: String {
    summaryText(
      "Route", name: name,
      [
        "Distance": kilometres(distanceM), "Ascent": figure(ascentM, " m"),
        "Lowest grade": figure(minGradePercent, "%", places: 1),
        "Highest grade": figure(maxGradePercent, "%", places: 1),
      ]) + (ascentM == nil ? "\n  It has no elevation, so it rides flat." : "")
  }
}

extension StreetMap.Summary: PrintableSummary {
  var text: String {
    summaryText(
      "Streets", name: name,
      [
        "Distance": kilometres(metres), "Junctions": String(junctions),
        "Highest street": figure(hills?.highestMetres, " m"),
        "Mean grade": figure(hills?.meanPercent, "%", places: 1),
        "Highest grade": figure(hills?.steepestPercent, "%", places: 1),
      ])
  }
}

private func summaryText(_ kind: String, name: String?, _ figures: KeyValuePairs<String, String?>)
  -> String
{
  let lines = figures.compactMap { label, value in
    value.map { "  " + label + String(repeating: " ", count: 20 - label.count) + $0 }
  }
  return ([kind + (name.map { ": " + $0 } ?? "")] + lines).joined(separator: "\n")
}

private func figure(_ value: Double?, _ unit: String, places: Int = 0) -> String? {
  value.map { $0.text(places: places) + unit }
}

private func kilometres(_ metres: Double?) -> String? {
  figure(metres.map { $0 / 1000 }, " km", places: 2)
}
