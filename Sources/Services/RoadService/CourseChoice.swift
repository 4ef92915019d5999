import WatthouseBasics
import WatthouseRoads
import WatthouseRouting

/// The `course` with which a ride is started.
enum CourseChoice {
  case route(id: Int)
  /// With no jobs, it is free roaming.
  case city(id: Int, seed: Int, jobs: Int?)

  static let ids = 0...1 << 53
  static let seeds = 0...999_999_999

  init(_ json: JSON) throws(APIError) {
    func number(_ key: String, in range: ClosedRange<Int>, default usual: Int? = nil)
      throws(APIError) -> Int
    {
      guard let value = json[key] == .null ? usual : json[key].int, range.contains(value) else {
        let limits = range == Self.ids ? "" : " from \(range.lowerBound) to \(range.upperBound)"
        throw .badRequest("the course's \"\(key)\" must be a whole number\(limits)")
      }
      return value
    }
    switch json["kind"].string {
    case "route": self = .route(id: try number("route_id", in: Self.ids))
    case let kind where kind == "courier" || kind == "roam":
      self = .city(
        id: try number("city_id", in: Self.ids, default: RoadLibrary.townId),
        seed: try number("seed", in: Self.seeds, default: 1),
        jobs: kind == "roam" ? nil : try number("jobs", in: Shift.jobCounts, default: 6))
    default: throw .badRequest("the course's \"kind\" must be route, courier or roam")
    }
  }
}
