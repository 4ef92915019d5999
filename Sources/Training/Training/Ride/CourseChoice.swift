import WatthouseBasics

/// The route or city that a ride is started on.
package enum CourseChoice: Hashable, Sendable {
  case route(id: Int)
  /// With no jobs, it is free roaming.
  case city(id: Int, seed: Int, jobs: Int?, options: CityOptions = CityOptions())

  /// The id of the built-in town.
  package static let townId = 0
  package static let seeds = 0...999_999_999
  package static let jobCounts = 1...20
  private static let ids = -(1 << 53)...1 << 53

  package enum Kind: String, JSONChoice, Codable { case route, courier, roam }

  package var kind: Kind { routeId != nil ? .route : jobs == nil ? .roam : .courier }
  package var routeId: Int? { if case .route(let id) = self { id } else { nil } }
  package var cityId: Int? { if case .city(let id, _, _, _) = self { id } else { nil } }
  package var seed: Int? { if case .city(_, let seed, _, _) = self { seed } else { nil } }
  package var jobs: Int? { if case .city(_, _, let jobs, _) = self { jobs } else { nil } }
  package var options: CityOptions? {
    if case .city(_, _, _, let options) = self { options } else { nil }
  }

  /// The same course as the first release had it, whose cities were flat and never steered. Its
  /// jobs are not made any more, and today's would add load and end the ride at another time, so a
  /// shift becomes roaming.
  package var asFirstReleased: CourseChoice {
    guard case .city(let id, let seed, _, _) = self else { return self }
    return .city(
      id: id, seed: seed, jobs: nil, options: CityOptions(autoFollow: false, isFlat: true))
  }
}

/// How hard a shift's deadlines are.
package enum Difficulty: String, JSONChoice, Codable { case easy, normal, hard }

/// How a city is ridden.
package struct CityOptions: Hashable, Sendable {
  package var difficulty: Difficulty
  /// East and north of the map's origin. Without it, the seed picks the start.
  package var startM: [Double]?
  /// Unless it is set, it is on in a shift and off when roaming.
  package var autoFollow: Bool?
  package var guide: Bool
  package var isFlat: Bool

  package init(
    difficulty: Difficulty = .normal, startM: [Double]? = nil, autoFollow: Bool? = nil,
    guide: Bool = true, isFlat: Bool = false
  ) {
    self.difficulty = difficulty
    self.startM = startM
    self.autoFollow = autoFollow
    self.guide = guide
    self.isFlat = isFlat
  }
}

extension CourseChoice: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "A route, a courier's shift, or roaming a city", \.kind)
    fields.add("route_id", "The route", \.routeId)
    fields.add("city_id", "The city. Absent: the built-in town", \.cityId)
    fields.add("seed", "Picks the start and the jobs. Absent: 1", \.seed)
    fields.add("jobs", "The length of a shift without a workout. Absent: 6", \.jobs)
    fields.add("difficulty", "Of a shift's deadlines. Absent: normal", \.options?.difficulty)
    fields.add("start_m", "Where to start, east and north of the map's origin", \.options?.startM)
    fields.add(
      "auto_follow", "Whether the bike steers itself. Absent: only in a shift",
      \.options?.autoFollow)
    fields.add("guide", "Whether a shift shows the way. Absent: true") {
      $0.options?.guide == false ? false : nil
    }
    fields.add("flat", "Leaves out the city's hills") { $0.options?.isFlat == true ? true : nil }
  }
}

extension CourseChoice: Codable {
  private enum CodingKeys: CodingKey {
    case kind, routeId, cityId, seed, jobs, difficulty, startM, autoFollow, guide, flat
  }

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
    guard kind != .route else {
      self = .route(id: try number(.routeId, "route_id", in: Self.ids))
      return
    }
    let options = CityOptions(
      difficulty: try values.decodeIfPresent(Difficulty.self, forKey: .difficulty) ?? .normal,
      startM: try values.decodeIfPresent([Double].self, forKey: .startM),
      autoFollow: try values.decodeIfPresent(Bool.self, forKey: .autoFollow),
      guide: try values.decodeIfPresent(Bool.self, forKey: .guide) ?? true,
      isFlat: try values.decodeIfPresent(Bool.self, forKey: .flat) ?? false)
    if let start = options.startM, start.count != 2 || start.contains(where: { abs($0) > 1e6 }) {
      throw Refusal.invalid("the course's \"start_m\" must be two distances within 1,000 km")
    }
    self = .city(
      id: try number(.cityId, "city_id", in: Self.ids, usual: Self.townId),
      seed: try number(.seed, "seed", in: Self.seeds, usual: 1),
      jobs: kind == .roam ? nil : try number(.jobs, "jobs", in: Self.jobCounts, usual: 6),
      options: options)
  }

  package func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }
}
