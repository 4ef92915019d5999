import WatthouseBasics

/// What the screen shows of a rider on the streets.
struct StreetView: JSONObject {
  struct Junction: JSONObject {
    let view: StreetView

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("distance_m", "How far ahead it is") { $0.view.rider.metresToJunction.rounded() }
      fields.add("turns", "From left to right") { junction in
        junction.view.rider.turns.indices.map { Choice(view: junction.view, index: $0) }
      }
    }
  }

  /// One of the turns at the next junction.
  struct Choice: JSONObject {
    let view: StreetView
    let index: Int

    private var turn: Turn { view.rider.turns[index] }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("id", "What `steer` takes to choose it") { String($0.turn.exit.id) }
      fields.add("label", "Its direction, in words that no other turn here has") {
        Turn.label(of: $0.index, among: $0.view.rider.turns)
      }
      fields.add("angle_deg", "To the right of straight on") { $0.turn.angle.rounded() }
      fields.add("street", "The street that it leads to") {
        $0.view.rider.city.streetName($0.turn.exit)
      }
      fields.add("line_m", "From the junction to a little way into that street", \.turn.line)
      fields.add("selected", "Whether the rider will take it") {
        $0.index == $0.view.rider.nextTurn
      }
      fields.add("suggested", "Whether it is the shortest way") {
        $0.turn.exit == $0.view.suggested
      }
      fields.add("new", "Whether the street is unridden") { $0.view.rider.isNew($0.turn.exit) }
      fields.add("dead_end", "Whether it leads nowhere") {
        $0.view.rider.graph.isDeadEnd($0.turn.exit)
      }
    }
  }

  let rider: StreetRider
  let suggested: Arc?
  let follows: Bool

  init(_ navigator: Navigator) {
    (rider, suggested, follows) = (navigator.rider, navigator.suggestedTurn, navigator.follows)
  }

  private var arc: Arc { rider.path[0] }

  private var lineAhead: [Point] {
    rider.graph.line(
      rider.path + rider.turns[rider.nextTurn].path, from: rider.offset, to: rider.offset + 80)
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("point_m", "The rider, east and north of the map's origin", \.rider.point)
    fields.add("heading_deg", "Clockwise from north") {
      $0.rider.graph.bearing(on: $0.arc, at: $0.rider.offset).rounded()
    }
    fields.add("altitude_m", "The height here") { $0.rider.altitudeMetres?.rounded(places: 2) }
    fields.add("grade_percent", "The slope here") { $0.rider.gradePercent.rounded(places: 1) }
    fields.add("in_tunnel", "Whether the street is a tunnel here") {
      $0.rider.graph.street($0.arc).layer == .tunnel
    }
    fields.add("odometer_m", "The distance ridden") { $0.rider.odometer.rounded(places: 2) }
    fields.add("street", "The street under the wheels") { $0.rider.city.streetName($0.arc) }
    fields.add("can_turn_back", "False on a one-way street", \.rider.canTurnBack)
    fields.add("auto_follow", "Whether the bike steers itself", \.follows)
    fields.add("ahead_m", "The next 80 m", \.lineAhead)
    fields.add("junction", "The next place with a choice") { Junction(view: $0) }
    fields.add("new_edges", "Streets first ridden now, like a city's `ridden_edges`") {
      $0.rider.discovered.text
    }
    fields.add("new_m", "Their length") { $0.rider.discoveredMetres.rounded() }
  }
}
