import Training
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting

extension HistoryEndpoints {
  var heartRateRoutes: [Route] {
    let demo = Field.boolean("demo", "The simulated strap's readings in place of the real ones")
    return [
      Route(
        .get, "/api/heart-rate", "Read an athlete's zones and morning readings",
        query: [.athleteId, demo], answer: "With what is usual for them"
      ) {
        try await history.heartRateReport(
          athleteId: $0.integer("athlete_id"), isDemo: $0.flag("demo"))
      },
      Route(
        .delete, "/api/morning-readings/{day}",
        "Remove a reading, and the resting heart rate that it set", query: [.athleteId, demo]
      ) { request in
        try await history.removeMorningReading(
          on: CalendarDay(parsing: request.path("day"), as: "day"),
          athleteId: request.integer("athlete_id"),
          isDemo: request.flag("demo"))
        return .noContent
      },
    ]
  }
}
