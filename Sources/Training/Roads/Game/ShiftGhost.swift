import Training
import WatthouseBasics

/// A rival or a ghost on the streets.
struct OtherRider: JSONObject {
  let point: Point
  let altitudeMetres: Double?
  let heading: Double
  var gapSeconds: Double?
  var score: Int?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("point_m", "East and north of the map's origin", \.point)
    fields.add("altitude_m", "The height there") { $0.altitudeMetres?.rounded(places: 2) }
    fields.add("heading_deg", "Clockwise from north") { $0.heading.rounded() }
    fields.add("gap_s", "How far the rider is behind the rival") {
      $0.gapSeconds?.rounded(places: 1)
    }
    fields.add("score", "The ghost's coins at this time", \.score)
  }
}

/// An earlier ride of a shift, to race against.
package struct ShiftGhost: Sendable {
  /// At the end of each second of riding.
  private let points: [Point]
  private let altitudes: [Double]
  private let deliveries: [Delivery]

  package init?(_ samples: [Sample], record: ShiftRecord, in city: City) {
    points = samples.compactMap(\.position).map(city.projection.point)
    altitudes = samples.compactMap(\.altitudeMetres)
    deliveries = record.deliveries
    guard points.count >= 2 else { return nil }
  }

  func status(after seconds: Double) -> OtherRider {
    let index = (seconds - 1).clamped(to: 0...Double(points.count - 1))
    let before = min(Int(index), points.count - 2)
    return OtherRider(
      point: points[before].moved(toward: points[before + 1], by: index - Double(before)),
      altitudeMetres: altitudes.isEmpty ? nil : altitudes.interpolated(at: index),
      heading: points[before].bearing(to: points[before + 1]),
      score: deliveries.reduce(0) { $0 + ($1.atSeconds <= seconds ? $1.coins : 0) })
  }
}
