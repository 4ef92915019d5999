import Training
import WatthouseBasics
import WatthouseFileDecoding

/// Writes a row for each sample or point, for spreadsheets and scripts. What is unknown is empty.
enum CSVWriter {
  static func write(_ activity: Activity) -> [UInt8] {
    let channels = SampleChannel.all
    let isErg = activity.ergToWrite != nil
    var table = CSV(
      columns: ["time", "elapsed_s", "lap"] + channels.map(\.key) + ["rr_intervals_ms"]
        + (isErg ? ergColumns : []))
    for (number, lap) in activity.lapsToWrite.enumerated() {
      for index in lap.range {
        let sample = activity.samples[index]
        let time = activity.start.map { ISO8601.text(unixTime: $0 + sample.second) }
        let numbers: [Double?] =
          [Double(sample.second), Double((isErg ? number : sample.lap) + 1)]
          + channels.map { sample[$0]?.rounded(places: $0.filePlaces) }
        let beats = sample.rrMilliseconds.map(String.init).joined(separator: "|")
        let erg = isErg ? ergCells(of: lap, isLastRow: index == lap.range.last) : []
        table.append([.text(time)] + numbers.map(CSV.Cell.number) + [.text(beats)] + erg)
      }
    }
    return table.bytes
  }

  static func write(_ track: Track) -> [UInt8] {
    var table = CSV(columns: ["distance_m", "altitude_m", "latitude_deg", "longitude_deg"])
    for (point, metres, _) in track.pacedPoints {
      table.append(cells([metres, point.altitudeMetres], then: point.position))
    }
    return table.bytes
  }

  private static let ergColumns = [
    "lap_kind", "drag_factor", "lap_duration_s", "lap_distance_m", "lap_stroke_count",
  ]

  /// A lap's totals are on its last row only, so that a column's sum is the whole activity's.
  private static func ergCells(of lap: Lap, isLastRow: Bool) -> [CSV.Cell] {
    let totals = [lap.stated?.seconds, lap.stated?.metres, lap.work?.strokes]
    return [.text(lap.isRest ? "rest" : "work"), .number(lap.split?.split.dragFactor)]
      + totals.map { .number(isLastRow ? $0?.rounded(places: 1) : nil) }
  }

  private static func cells(_ values: [Double?], then position: Position?) -> [CSV.Cell] {
    let degrees = [position?.latitude, position?.longitude].map { $0?.rounded(places: 7) }
    return (values.map { $0?.rounded(places: 3) } + degrees).map(CSV.Cell.number)
  }
}
