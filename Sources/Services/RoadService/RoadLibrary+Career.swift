import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

/// What an athlete has made of the courier game.
package struct Career: JSONObject {
  struct Item: JSONObject {
    let item: ShopItem
    let purse: Purse

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("id", "Its id", \.item.id)
      fields.add("slot", "One item of each is worn", \.item.slot)
      fields.add("name", "What it is called", \.item.name)
      fields.add("value", "What it puts in the rider's `look`", \.item.value)
      fields.add("price", "In coins", \.item.price)
      fields.add("owned", "Whether it is paid for") {
        $0.item.price == 0 || $0.purse.owned.contains($0.item.id)
      }
      fields.add("worn", "Whether it is on") {
        $0.purse.look.item(in: $0.item.slot).id == $0.item.id
      }
    }
  }

  struct Daily: JSONObject {
    let shift: DailyShift
    let isDone: Bool

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("seed", "What starts it, in any city", \.shift.seed)
      fields.add("jobs", "Its length") { _ in DailyShift.jobs }
      fields.add("bonus", "The coins for finishing it") { _ in DailyShift.bonus.coins }
      fields.add("done", "Whether that has been paid", \.isDone)
    }
  }

  let purse: Purse
  let medals: [Medal]
  let daily: Daily

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("purse", "The coins to spend", \.purse.coins)
    fields.add("earned", "All the coins ever earned", \.purse.earned)
    fields.add("rank", "What those make the athlete") { Rank(earned: $0.purse.earned) }
    for medal in Medal.allCases {
      fields.add(medal.rawValue, "The medals of this kind") {
        $0.medals.filter { $0 == medal }.count
      }
    }
    fields.add("daily", "The shift of the day", \.daily)
    fields.add("look", "What the athlete wears and rides", \.purse.look)
    fields.add("shop", "All that can be bought") { career in
      ShopItem.all.map { Item(item: $0, purse: career.purse) }
    }
  }
}

/// A city's districts, as one athlete has ridden them.
package struct DistrictList: JSONObject {
  let all: [District]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("total", "How many the city has", \.all.count)
    fields.add("complete", "How many are complete") { $0.all.filter(\.isComplete).count }
    fields.add("reward", "The coins for completing one") { _ in District.reward }
    fields.add(
      "districts", "Up to 200 open ones, the nearest to complete first, and then the complete"
    ) {
      list -> [District] in
      Array(list.all.filter { !$0.isComplete }.prefix(200)) + list.all.filter(\.isComplete)
    }
  }
}

extension RoadLibrary {
  package func career(athleteId: Int?) async throws -> Career {
    let daily = DailyShift(.today)
    return try await store.read { records in
      let id = try records.athlete(id: athleteId).id
      return try Career(
        purse: records.purse(athleteId: id), medals: records.medals(athleteId: id),
        daily: .init(shift: daily, isDone: records.hasFinished(daily, athleteId: id)))
    }
  }

  /// Puts an item on, after buying it if it is not owned.
  package func wear(itemId: String, athleteId: Int?) async throws {
    guard let item = ShopItem.all.first(where: { $0.id == itemId }) else {
      throw Refusal.notFound("the shop has no such item")
    }
    try await store.write { records in
      let id = try records.athlete(id: athleteId).id
      let purse = try records.purse(athleteId: id)
      guard purse.owned.contains(item.id) || purse.coins >= item.price else {
        throw Refusal.conflict(
          "\(item.name.lowercased()) costs \(item.price) coins and the purse has \(purse.coins): ride a shift"
        )
      }
      try records.wear(item, athleteId: id)
    }
  }

  package func districts(cityId: Int, athleteId: Int?) async throws -> DistrictList {
    let city = try await keptCity(id: cityId)
    let ridden = try await store.read {
      try $0.riddenEdges(cityId: cityId, athleteId: $0.athlete(id: athleteId).id)
    }
    return try await offload { DistrictList(all: District.all(in: city, ridden: ridden)) }
  }

  package func streets(cityId: Int, matching text: String) async throws -> [NamedStreet] {
    let words = try text.trimmed(as: "the street's name", limit: 100) ?? ""
    let city = try await keptCity(id: cityId)
    return try await offload { city.streets(matching: words) }
  }
}
