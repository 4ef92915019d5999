import Training
import WatthouseBasics

/// What a courier has made so far.
package struct Earnings: Hashable, Sendable {
  package private(set) var score = 0
  package private(set) var onTime = 0
  private(set) var tips = 0
  /// Deliveries on time in a row.
  private(set) var streak = 0

  /// Pays for a delivery, and returns what to tell the courier. The tip grows with the time to
  /// spare, up to the fare for an eighth of it. Each earlier job of a streak adds a tenth, up to half.
  mutating func deliver(fare: Int, spareFraction: Double) -> String {
    guard spareFraction >= 0 else {
      score += fare / 2
      streak = 0
      return "Late: half the fare, \(fare / 2) coins"
    }
    let tip = Int(saturating: Double(fare) * min(1, spareFraction * 8))
    let pay = (fare + tip) * (10 + min(streak, 5)) / 10
    score += pay
    tips += tip
    onTime += 1
    streak += 1
    return "Delivered! \(pay) coins, with a tip of \(tip)"
      + (streak > 1 ? ". \(streak) in a row" : "")
  }

  mutating func loseJob() { streak = 0 }
}

extension Earnings: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("score", "The coins earned", \.score)
    fields.add("on_time", "Deliveries on time", \.onTime)
    fields.add("tips", "The coins that were tips", \.tips)
    fields.add("streak", "Deliveries on time in a row", \.streak)
  }

  init(_ progress: CourseProgress) {
    func count(_ value: Int?) -> Int { (value ?? 0).clamped(to: 0...1_000_000_000) }
    self.init(
      score: count(progress.score), onTime: count(progress.onTime), tips: count(progress.tips),
      streak: count(progress.streak))
  }
}
