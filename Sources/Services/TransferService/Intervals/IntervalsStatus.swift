import Training
import WatthouseBasics
import WatthouseStore

/// How an athlete's connection to intervals.icu stands.
package struct IntervalsStatus: JSONObject {
  struct Connection: JSONObject {
    let name: String?
    let needsKey: Bool
    let waiting: Int
    let sent: Int
    let refused: [FailedTransfer]
    let problem: String?
    let fetching: FetchProgress
    let times: ActivityFetcher.Times

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "The key's owner", \.name)
      fields.add(
        "needs_key", "Whether the key was refused, or was not in the backup that was restored",
        \.needsKey)
      fields.add("waiting", "The rides in the upload queue", \.waiting)
      fields.add("sent", "The rides that were uploaded", \.sent)
      fields.add("refused", "The first 100 rides that intervals.icu would not take", \.refused)
      fields.add("problem", "Why the work is waiting", \.problem)
      fields.add("fetched", "The activities that have come from there", \.fetching.fetched)
      fields.add("to_fetch", "The activities that are still to come", \.fetching.waiting)
      fields.add(
        "from_strava", "The activities that it withholds, since it has them from Strava",
        \.fetching.fromStrava)
      fields.add(
        "not_fetched", "The newest 100 that could not be fetched, by their ids there",
        \.fetching.failed)
      fields.add("checked_at", "When its activities were last listed, in UTC") {
        $0.times.checked.map(CalendarDay.timestamp)
      }
      fields.add("paused_until", "When fetching goes on, if it waits for a rate limit") {
        $0.times.pausedUntil.map(CalendarDay.timestamp)
      }
    }
  }

  var connection: Connection?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("connected", "Whether a key was given") { $0.connection != nil }
    fields.includeIfPresent(\.connection)
  }
}

extension FailedTransfer: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The activity", \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("error", "The cause", \.cause)
  }
}

/// The data of the `intervals` event.
package struct IntervalsChange: JSONObject {
  let athleteId: Int

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "Whose connection it is", \.athleteId)
  }
}

extension EventKind<IntervalsChange> {
  package static var intervals: Self {
    Self("intervals", "A connection to intervals.icu has moved on: read it again")
  }
}
