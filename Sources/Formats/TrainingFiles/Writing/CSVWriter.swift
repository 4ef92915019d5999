import Training
import WatthouseBasics
import WatthouseFileDecoding

/// Writes a row for each sample or point, for spreadsheets and scripts. What is unknown is empty.
enum CSVWriter {
  static func write(_ activity: Activity) -> [UInt8] {
    let channels = SampleChannel.all
    var table = CSV(
      columns: ["time", "elapsed_s", "lap"] + channels.map(\.key) + ["rr_intervals_ms"])
    for sample in activity.samples {
      let time = activity.start.map { ISO8601.text(unixTime: $0 + sample.second) }
      let numbers: [Double?] =
        [Double(sample.second), Double(sample.lap + 1)]
        + channels.map { sample[$0]?.rounded(places: $0.filePlaces) }
      let beats = sample.rrMilliseconds.map(String.init).joined(separator: "|")
      table.append([.text(time)] + numbers.map(CSV.Cell.number) + [.text(beats)])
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

  private static func cells(_ values: [Double?], then position: Position?) -> [CSV.Cell] {
    let degrees = [position?.latitude, position?.longitude].map { $0?.rounded(places: 7) }
    return (values.map { $0?.rounded(places: 3) } + degrees).map(CSV.Cell.number)
  }
}
