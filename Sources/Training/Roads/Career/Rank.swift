import Training
import WatthouseBasics

/// A courier's rank, which follows all the coins ever earned. Spending does not lower it.
package struct Rank: JSONObject {
  private static let ladder: [(name: String, coins: Int)] = [
    ("Rookie", 0), ("Runner", 300), ("Courier", 1500), ("Express", 4000), ("Ace", 9000),
    ("Captain", 18_000), ("Legend", 36_000),
  ]

  private let earned: Int
  package let level: Int

  package init(earned: Int) {
    self.earned = earned
    level = Self.ladder.lastIndex { $0.coins <= earned } ?? 0
  }

  private var next: (name: String, coins: Int)? { Self.ladder.dropFirst(level + 1).first }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called") { ladder[$0.level].name }
    fields.add("next_name", "The rank above", \.next?.name)
    fields.add("to_next", "The coins still to earn for that") { rank in
      rank.next.map { $0.coins - rank.earned }
    }
    fields.add("fraction", "How much of the way there is done, from 0 to 1") { rank -> Double in
      let start = ladder[rank.level].coins
      return rank.next.map {
        (Double(rank.earned - start) / Double($0.coins - start)).rounded(places: 3)
      } ?? 1
    }
  }
}

/// The shift that everyone gets on one day. Finishing it pays a bonus, once.
package struct DailyShift: Sendable {
  package static let jobs = 4
  package static let bonus = Payment("Shift of the day", 200)

  /// The date, like 20240131.
  package let seed: Int

  package init(_ day: CalendarDay) { seed = Int("\(day)".filter(\.isNumber)) ?? 0 }
}
