import Training
import WatthouseBasics
import WatthouseStore

/// Every athlete's rides that are running or can be resumed.
package struct RideList: JSONObject {
  let running: [RideEntry]
  var interrupted: [InterruptedRide] = []
  var warning: String?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("running", "In the order of their ids", \.running)
    fields.add("interrupted", "Those that can be resumed or finished", \.interrupted)
    fields.add("warning", "Why the interrupted ones are not known", \.warning)
  }
}

struct InterruptedRide: JSONObject {
  let record: ActivityRecord

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.record.summary)
    fields.add("id", "The ride's", \.record.id)
    fields.add("athlete_id", "Whose it is", \.record.athleteId)
    fields.add("origin", "`real`, `demo` or `replay`", \.record.origin.rawValue)
  }
}
