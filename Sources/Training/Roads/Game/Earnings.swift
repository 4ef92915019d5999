import Training
import WatthouseBasics

/// One line of a courier's pay.
package struct Payment: JSONObject, Hashable, Codable {
  package let label: String
  package let coins: Int

  package init(_ label: String, _ coins: Int) {
    self.label = label
    self.coins = coins
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("label", "What it is for", \.label)
    fields.add("coins", "How much", \.coins)
  }
}

extension [Payment] {
  package var coins: Int { reduce(0) { $0 + $1.coins } }
}

/// How one job ended.
package struct Delivery: JSONObject, Hashable, Codable {
  enum Outcome: String, JSONChoice, Codable {
    case onTime = "on_time"
    case late, lost
  }

  let kind: ParcelKind
  let address: String
  let point: Point
  let outcome: Outcome
  let stars: Int
  let coins: Int
  let spareSeconds: Double
  let atSeconds: Double

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "The parcel", \.kind)
    fields.add("address", "Its last stop", \.address)
    fields.add("point_m", "That stop, east and north of the map's origin", \.point)
    fields.add("outcome", "How it ended", \.outcome)
    fields.add("stars", "What it earned towards a medal", \.stars)
    fields.add("coins", "Its pay, which is negative for a lost parcel", \.coins)
    fields.add("spare_s", "Negative when late") { $0.spareSeconds.rounded() }
    fields.add("at_s", "When it ended, in riding time") { $0.atSeconds.rounded() }
  }
}

package enum Medal: String, JSONChoice, Codable {
  case bronze, silver, gold

  /// The stars that it takes in a shift of this many jobs.
  func stars(jobs: Int) -> Int {
    (jobs * (self == .bronze ? 10 : self == .silver ? 20 : 26) + 9) / 10
  }

  func bonus(jobs: Int) -> Payment {
    let each = self == .bronze ? 10 : self == .silver ? 25 : 50
    return Payment(
      "\(rawValue.prefix(1).uppercased())\(rawValue.dropFirst()) medal", each * min(jobs, 20))
  }
}

/// What a courier has made so far.
package struct Earnings: Hashable, Codable, Sendable {
  /// A workout can have thousands of efforts, and this is journalled every second.
  private static let mostListed = 40

  package private(set) var score = 0
  package private(set) var onTime = 0
  package private(set) var stars = 0
  private(set) var tips = 0
  /// Deliveries on time in a row.
  private(set) var streak = 0
  private(set) var deliveries: [Delivery] = []

  mutating func add(_ delivery: Delivery, tip: Int) {
    score += delivery.coins
    stars += delivery.stars
    tips += tip
    onTime += delivery.outcome == .onTime ? 1 : 0
    streak = delivery.outcome == .onTime ? streak + 1 : 0
    if deliveries.count < Self.mostListed { deliveries.append(delivery) }
  }

  func medal(jobs: Int) -> Medal? { Medal.allCases.last { stars >= $0.stars(jobs: jobs) } }
}

extension Earnings: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("score", "The coins earned", \.score)
    fields.add("on_time", "Deliveries on time", \.onTime)
    fields.add("stars", "The stars of those deliveries", \.stars)
    fields.add("tips", "The coins that were tips", \.tips)
    fields.add("streak", "Deliveries on time in a row", \.streak)
  }

  /// From the first release's journal, whose jobs all count as middling.
  init(_ progress: CourseProgress) {
    func count(_ value: Int?) -> Int { (value ?? 0).clamped(to: 0...1_000_000_000) }
    self.init(
      score: count(progress.score), onTime: count(progress.onTime),
      stars: 2 * count(progress.onTime),
      tips: count(progress.tips), streak: count(progress.streak))
  }
}
