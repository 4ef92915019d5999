import WatthouseBasics
import WatthouseRoadService
import WatthouseRoads
import WatthouseRouting

/// The HTTP API of the courier game outside a ride.
struct CourierEndpoints: Sendable {
  private typealias Route = WatthouseRouting.Route

  let library: RoadLibrary

  var routes: [WatthouseRouting.Route] {
    [
      Route(
        .get, "/api/courier", "Read an athlete's purse, rank, medals and shop", query: [.athleteId],
        answer: "The career"
      ) { try await library.career(athleteId: $0.integer("athlete_id")) },
      Route(
        .post, "/api/courier/items/{item}", "Wear an item, and buy it first if it is not owned",
        query: [.athleteId], answer: "The career"
      ) { request -> Career in
        let athleteId = try request.integer("athlete_id")
        try await library.wear(itemId: request.path("item"), athleteId: athleteId)
        return try await library.career(athleteId: athleteId)
      },
      Route(
        .get, "/api/cities/{id}/districts", "List a city's districts", query: [.athleteId],
        answer: "The districts"
      ) {
        try await library.districts(
          cityId: $0.pathInteger("id"), athleteId: $0.integer("athlete_id"))
      },
      Route(
        .get, "/api/cities/{id}/streets", "Find a city's streets by name",
        query: [Field.string("name", "Words of the name").required], answer: "The streets"
      ) {
        StreetList(
          streets: try await library.streets(
            cityId: $0.pathInteger("id"), matching: $0.query("name") ?? ""))
      },
    ]
  }
}

private struct StreetList: JSONObject {
  let streets: [NamedStreet]
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("streets", "Up to ten, the shortest name first", \.streets)
  }
}
