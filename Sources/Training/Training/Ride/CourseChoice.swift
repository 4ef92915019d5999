import WatthouseBasics

/// The route or city that a ride is started on.
package enum CourseChoice: Hashable, Sendable {
  case route(id: Int)
  /// With no jobs, it is free roaming.
  case city(id: Int, seed: Int, jobs: Int?)

  /// The id of the built-in town.
  package static let townId = 0
  package static let seeds = 0...999_999_999
  package static let jobCounts = 1...20
  private static let ids = -(1 << 53)...1 << 53

  package enum Kind: String, JSONChoice, Codable { case route, courier, roam }

  package var kind: Kind {
    guard case .city(_, _, let jobs) = self else { return .route }
    return jobs == nil ? .roam : .courier
  }

  package var routeId: Int? { if case .route(let id) = self { id } else { nil } }
  package var cityId: Int? { if case .city(let id, _, _) = self { id } else { nil } }
  private var seed: Int? { if case .city(_, let seed, _) = self { seed } else { nil } }
  private var jobs: Int? { if case .city(_, _, let jobs) = self { jobs } else { nil } }
}

extension CourseChoice: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "A route, a courier's shift, or roaming a city", \.kind)
    fields.add("route_id", "The route", \.routeId)
    fields.add("city_id", "The city. Absent: the built-in town", \.cityId)
    fields.add("seed", "Picks the start and the jobs. Absent: 1", \.seed)
    fields.add("jobs", "The length of a shift. Absent: 6", \.jobs)
  }
}

extension CourseChoice: Codable {
  private enum CodingKeys: CodingKey { case kind, routeId, cityId, seed, jobs }

  package init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    func number(_ key: CodingKeys, _ name: String, in range: ClosedRange<Int>, usual: Int? = nil)
      throws -> Int
    {
      let given = try values.decodeIfPresent(Double.self, forKey: key)
      guard let value = given.map(Int.init(exactly:)) ?? usual, range.contains(value) else {
        let limits = range == Self.ids ? "" : " from \(range.lowerBound) to \(range.upperBound)"
        throw Refusal.invalid("the course's \"\(name)\" must be a whole number\(limits)")
      }
      return value
    }
    guard let kind = try? values.decode(Kind.self, forKey: .kind) else {
      throw Refusal.invalid("the course's \"kind\" must be route, courier or roam")
    }
    self =
      kind == .route
      ? .route(id: try number(.routeId, "route_id", in: Self.ids))
      : .city(
        id: try number(.cityId, "city_id", in: Self.ids, usual: Self.townId),
        seed: try number(.seed, "seed", in: Self.seeds, usual: 1),
        jobs: kind == .roam ? nil : try number(.jobs, "jobs", in: Self.jobCounts, usual: 6))
  }

  package func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
}
