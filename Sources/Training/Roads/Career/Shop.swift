import WatthouseBasics

/// Something that a courier can wear or ride. It changes only the picture.
package struct ShopItem: Sendable {
  package enum Slot: String, JSONChoice { case jersey, bike, hat, trail }

  package let slot: Slot
  /// Purchases are stored by it.
  package let id: String
  package let name: String
  /// A colour, or the name of a shape.
  package let value: String
  package let price: Int

  /// The first of each slot is free, and worn until another is chosen.
  package static let all: [ShopItem] = [
    (Slot.jersey, "jersey-yellow", "Yellow jersey", "#ffc21a", 0),
    (.jersey, "jersey-sky", "Sky jersey", "#2f9bff", 200),
    (.jersey, "jersey-forest", "Forest jersey", "#17a866", 400),
    (.jersey, "jersey-pink", "Pink jersey", "#ff5fa2", 900),
    (.jersey, "jersey-night", "Night jersey", "#23263a", 1800),
    (.bike, "bike-steel", "Steel bike", "#5b6475", 0),
    (.bike, "bike-red", "Red bike", "#e5392f", 350),
    (.bike, "bike-mint", "Mint bike", "#5fe0c0", 1200),
    (.bike, "bike-gold", "Gold bike", "#e8b422", 5000),
    (.hat, "hat-helmet", "Helmet", "helmet", 0),
    (.hat, "hat-cap", "Courier's cap", "cap", 600),
    (.hat, "hat-viking", "Viking helmet", "viking", 2500),
    (.hat, "hat-crown", "Crown", "crown", 9000),
    (.trail, "trail-none", "No trail", "none", 0),
    (.trail, "trail-sparks", "Sparks", "sparks", 1500),
    (.trail, "trail-rainbow", "Rainbow", "rainbow", 6500),
  ].map(ShopItem.init)
}

/// What a rider wears and rides.
package struct Look: JSONObject {
  private let worn: Set<String>

  /// Takes the ids of the chosen items.
  package init(worn: Set<String> = []) { self.worn = worn }

  package func item(in slot: ShopItem.Slot) -> ShopItem {
    let items = ShopItem.all.filter { $0.slot == slot }
    return items.first { worn.contains($0.id) } ?? items[0]
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("jersey", "A colour, as `#rrggbb`") { $0.item(in: .jersey).value }
    fields.add("bike", "A colour, as `#rrggbb`") { $0.item(in: .bike).value }
    fields.add("hat", "`helmet`, `cap`, `viking` or `crown`") { $0.item(in: .hat).value }
    fields.add("trail", "`none`, `sparks` or `rainbow`") { $0.item(in: .trail).value }
  }
}

/// What others who ride at the same time need to know of a rider.
package struct Entrant: JSONObject {
  let race: String
  let look: Look

  package init(race: String = "", look: Look = Look()) {
    self.race = race
    self.look = look
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("race", "Running rides with the same value are on the same route or shift", \.race)
    fields.add("look", "What the athlete has chosen in the shop", \.look)
  }
}
