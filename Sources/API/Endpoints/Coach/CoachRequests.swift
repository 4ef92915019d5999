import WatthouseBasics
import WatthouseCoach

struct PlanRequest: Decodable, JSONObject {
  let event: String?
  let eventName: String?
  let minutes: [Int]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("event", "The day of the event, like 2024-06-30. Absent: get fitter", \.event)
    fields.add("event_name", "What the event is called", \.eventName)
    fields.add("minutes", "Free on each of the seven days, from Monday", \.minutes)
  }
}

struct DayRequest: Decodable, JSONObject {
  enum Kind: String, JSONChoice {
    case pinned, skipped, ill, away

    var choice: DayChoice.Kind { DayChoice.Kind(rawValue: rawValue) ?? .skipped }
  }

  let kind: String
  let until: String?
  let workoutId: String?
  let routeId: Int?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "`pinned`, `skipped`, `ill` or `away`", \.kind)
    fields.add("until", "The last day to mark. Absent: only this one", \.until)
    fields.add("workout_id", "The workout to pin", \.workoutId)
    fields.add("route_id", "Or the route", \.routeId)
  }
}

struct MoveRequest: Decodable, JSONObject {
  let to: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("to", "The other day, like 2024-01-31", \.to)
  }
}

struct OfferAnswer: Decodable, JSONObject {
  let ftpW: Double
  let accept: Bool

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("ftp_w", "The FTP that was offered", \.ftpW)
    fields.add("accept", "False keeps the old one, until new rides speak for a change", \.accept)
  }
}
