import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseSQLite

/// What a courier has earned and bought.
package struct Purse: Sendable {
  package let earned: Int
  package let spent: Int
  /// The ids of shop items.
  package let owned: Set<String>
  package let look: Look

  package var coins: Int { earned - spent }
}

/// Pay is the athlete's for good: it stays when its ride is deleted.
extension Database {
  package func purse(athleteId: Int) throws -> Purse {
    let items: [(id: String, price: Int, isWorn: Bool)] = try rows(
      "SELECT item, price, is_worn FROM courier_item WHERE athlete_id = \(athleteId)"
    ) { try ($0[0], $0[1], $0[2]) }
    let earned: Int? = try value(
      "SELECT coalesce(sum(coins), 0) FROM courier_pay WHERE athlete_id = \(athleteId)")
    return Purse(
      earned: earned ?? 0, spent: items.reduce(0) { $0 + $1.price }, owned: Set(items.map(\.id)),
      look: Look(worn: Set(items.filter(\.isWorn).map(\.id))))
  }

  /// Puts an item on in place of the others of its slot. One that is not owned is charged for.
  package func wear(_ item: ShopItem, athleteId: Int) throws {
    try run(
      "INSERT OR IGNORE INTO courier_item VALUES (\(athleteId), \(item.id), \(item.price), 0)")
    for other in ShopItem.all where other.slot == item.slot {
      try run(
        """
        UPDATE courier_item SET is_worn = \(other.id == item.id)
        WHERE athlete_id = \(athleteId) AND item = \(other.id)
        """)
    }
  }

  /// A ride is paid once.
  /// - Parameter daily: The shift of the day, if its bonus is among the bonuses.
  package func pay(_ record: ActivityRecord, score: Int, bonuses: [Payment], daily: DailyShift?)
    throws
  {
    try run(
      """
      INSERT OR IGNORE INTO courier_pay VALUES (NULL, \(record.athleteId), \(record.id),
        \(score + bonuses.coins), \(bonuses.json.text), \(daily?.seed))
      """)
  }

  package func hasFinished(_ daily: DailyShift, athleteId: Int) throws -> Bool {
    try value(
      "SELECT count(*) FROM courier_pay WHERE athlete_id = \(athleteId) AND daily_seed = \(daily.seed)",
      as: Int.self) != 0
  }

  /// The medal of each ride that has one.
  package func medals(athleteId: Int) throws -> [Medal] {
    try rows("SELECT medal FROM shift \(SQL.joinRides(of: athleteId)) WHERE medal IS NOT NULL") {
      Medal(rawValue: try $0[0])
    }.compactMap { $0 }
  }

  func payslip(activityId: String) throws -> Payslip? {
    try row(
      """
      SELECT athlete_id, coins, bonuses,
        (SELECT sum(coins) FROM courier_pay WHERE athlete_id = own.athlete_id AND id <= own.id)
      FROM courier_pay AS own WHERE activity_id = \(activityId)
      """
    ) { row in
      try Payslip(
        coins: row[1], bonuses: JSON.decode([Payment].self, from: (row[2] as String).utf8),
        earned: row[3], purse: purse(athleteId: row[0]).coins)
    }
  }
}

/// What one ride put in the purse.
struct Payslip: JSONObject {
  let coins: Int
  let bonuses: [Payment]
  /// In all, up to and with this ride.
  let earned: Int
  let purse: Int

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("coins", "All that it put in the purse", \.coins)
    fields.add("bonuses", "What it earned beside its jobs", \.bonuses)
    fields.add("purse", "The coins that the athlete has today", \.purse)
    fields.add("rank", "The athlete's rank after it") { Rank(earned: $0.earned) }
    fields.add("promoted", "Whether it earned that rank") {
      Rank(earned: $0.earned).level > Rank(earned: $0.earned - $0.coins).level
    }
  }
}
