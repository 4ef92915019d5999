import Training
import WatthouseBasics

/// A ride has started, resumed, been set aside or ended.
package struct RideChange: JSONObject {
  package enum State: String, JSONChoice { case started, resumed, interrupted, ended }

  let id: String
  let athleteId: Int
  let state: State
  var end: LiveRide?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("athlete_id", "Whose it is", \.athleteId)
    fields.add("state", "What has happened", \.state)
    fields.includeIfPresent(\.end)
  }
}

package struct RideSampleEvent: JSONObject {
  let id: String
  let index: Int
  let sample: Sample

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.sample.trace)
    fields.add("id", "The ride's", \.id)
    fields.add("index", "Its place among the ride's samples, from 0", \.index)
  }
}

package struct RidePlanEvent: JSONObject {
  let id: String
  let plan: RidePlan?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("plan", "The workout as ridden and planned", \.plan)
  }
}

package struct RidePowerEvent: JSONObject {
  let id: String
  let watts: Double
  let smoothedWatts: Double

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("power_w", "The power") { $0.watts.rounded() }
    fields.add("power_3s_w", "Its mean over 3 s") { $0.smoothedWatts.rounded() }
  }
}

package struct RideCueEvent: JSONObject {
  let id: String
  let text: String

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The ride's", \.id)
    fields.add("text", "The message", \.text)
  }
}

extension EventKind<LiveRide> {
  package static var ride: Self { Self("ride", "A ride's status, up to four times a second") }
}

extension EventKind<RidePowerEvent> {
  package static var power: Self {
    Self("power", "A ride's power has changed since its last status, up to 20 times a second")
  }
}

extension EventKind<RideChange> {
  package static var rides: Self { Self("rides", "The list of rides has changed") }
}

extension EventKind<RideSampleEvent> {
  package static var sample: Self { Self("sample", "A second has been ridden") }
}

extension EventKind<RidePlanEvent> {
  package static var plan: Self { Self("plan", "A ride's plan has changed") }
}

extension EventKind<RideCueEvent> {
  package static var cue: Self { Self("cue", "A message for the athlete is due") }
}
