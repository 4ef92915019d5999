import Training
import WatthouseBasics

/// An activity's samples, as a list for each quantity that it has.
package struct ActivitySamples: JSONObject {
  private let samples: [Sample]
  private let balances: [Double]?

  package init(_ analysis: Analysis) {
    (samples, balances) = (analysis.activity.samples, analysis.balances)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("t_s", "The time from the start, with pauses") { $0.samples.map(\.second) }
    for channel in SampleChannel.all {
      guard let places = channel.chartPlaces else { continue }
      fields.add(channel.key, channel.summary) {
        $0.samples.column(places: places) { channel.value(in: $0) }
      }
    }
    fields.add("w_prime_balance_kj", "The work left above critical power") {
      $0.balances?.map { ($0 / 1000).rounded(places: 1) }
    }
  }
}

/// Enough of an activity's positions to draw its map.
package struct ActivityTrack: JSONObject {
  private static let mostPoints = 1000

  private let points: [Sample]

  package init(_ analysis: Analysis) {
    let placed = analysis.activity.samples.filter { $0.position != nil }
    let count = min(placed.count, Self.mostPoints)
    points = (0..<count).map { placed[$0 * (placed.count - 1) / max(1, count - 1)] }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("t_s", "The time from the start, with pauses") { $0.points.map(\.second) }
    fields.add("latitude", "Degrees north") {
      $0.points.compactMap { $0.position?.latitude.rounded(places: 6) }
    }
    fields.add("longitude", "Degrees east") {
      $0.points.compactMap { $0.position?.longitude.rounded(places: 6) }
    }
    fields.add("altitude_m", "The height") { $0.points.column(places: 1, \.altitudeMetres) }
    fields.add("distance_m", "From the start") { $0.points.column(places: 0, \.distanceMetres) }
  }
}

extension [Sample] {
  /// `nil` if no sample has the value.
  fileprivate func column(places: Int, _ value: (Sample) -> Double?) -> [Double?]? {
    let values = map { value($0)?.rounded(places: places) }
    return values.contains { $0 != nil } ? values : nil
  }
}
