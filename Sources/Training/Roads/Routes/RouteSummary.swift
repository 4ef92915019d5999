import WatthouseBasics

/// A route's figures, after smoothing. A route with no heights has only a distance.
package struct RouteSummary: JSONObject, Decodable {
  package var name: String
  package let distanceM: Double
  package let ascentM: Double?
  package let minGradePercent: Double?
  package let maxGradePercent: Double?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "route")
    fields.add("name", "What it is called", \.name)
    fields.add("distance_m", "Its length") { $0.distanceM.rounded(places: 1) }
    fields.add("ascent_m", "The sum of its climbs") { $0.ascentM?.rounded(places: 1) }
    fields.add("min_grade_percent", "The steepest descent") {
      $0.minGradePercent?.rounded(places: 1)
    }
    fields.add("max_grade_percent", "The steepest climb") { $0.maxGradePercent?.rounded(places: 1) }
  }
}

/// A route's line and heights, at equal steps.
package struct RouteDrawing: JSONObject, Decodable {
  let stepM: Double
  let lineM: [Point]
  let altitudesM: [Double]?
  let latitudeDeg: Double?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("step_m", "The distance between two points", \.stepM)
    fields.add("line_m", "Each point, east and north of the route's middle", \.lineM)
    fields.add("altitudes_m", "Each point's height", \.altitudesM)
    fields.add("latitude_deg", "Of the route's middle. A list may lack it", \.latitudeDeg)
  }
}
