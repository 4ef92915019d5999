import Training
import WatthouseBasics

/// How a courier's ride to the next stop stands.
package struct LegStatus: JSONObject {
  let leg: Shift.Leg
  let job: Int
  let address: String
  let point: Point
  let metres: Double
  let allowedSeconds: Double
  let secondsLeft: Double
  package let suggested: Power
  let needed: Power?
  let way: [Point]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("purpose", "What happens at the stop", \.leg.purpose)
    fields.add("job", "The job's number, from 1", \.job)
    fields.add("parcel", "How urgent the job is", \.leg.parcel)
    fields.add("fare", "What the job pays") { $0.leg.parcel == nil ? nil : $0.leg.fare }
    fields.add("address", "The stop's name", \.address)
    fields.add("point_m", "The stop, east and north of the map's origin", \.point)
    fields.add("distance_m", "By the shortest way") { $0.metres.rounded() }
    fields.add("allowed_s", "The time allowed for the leg", \.allowedSeconds)
    fields.add("left_s", "Negative when late") { $0.secondsLeft.rounded(places: 1) }
    fields.add("suggested_w", "The power that the leg is planned for") {
      $0.suggested.watts.rounded()
    }
    fields.add("needed_w", "The power that still delivers on time") { $0.needed?.watts.rounded() }
    fields.add("way_m", "The next 600 m of the shortest way", \.way)
  }
}
