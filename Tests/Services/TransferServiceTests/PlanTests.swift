import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTrainingFiles

@testable import WatthouseTransferService

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

private func event(_ id: Int, inDays days: Int = 0, _ type: String, _ text: String?) -> JSON {
  [
    "id": id, "start_date_local": "\(CalendarDay.today.advanced(by: days))T00:00:00", "type": type,
    "name": "Plan \(id)", "description": text,
  ]
}

private func withFile(_ text: String) throws -> JSON {
  let bytes = try WorkoutText(text).workout.file(as: .fit, ftp: nil).bytes
  return ["workout_file_base64": Data(bytes).base64EncodedString()]
}

private func planning(_ events: JSON...) async throws -> TestService {
  let test = try TestService()
  test.standIn.change { $0.events = events }
  try await test.connect()
  return test
}

extension TestService {
  fileprivate func plan(_ span: String) async throws -> [JSON] {
    try await send(.get, "/api/intervals/\(span)").json["workouts"].elements
  }
}

@Test func keepsTheWeekWithItsHeartRateAndPaceStepsForWhenThereIsNoNetwork() async throws {
  let test = try await planning(
    event(1, inDays: 7, "Rowing", "- 2000mtr 2:05/500m Pace"),
    event(2, "Ride", "- 10m 95% LTHR\n- 5m ramp 50-70%"), event(3, "Run", "- 30m 70% HR"))
  await test.work(test.service.intervals.jobs.plan, at: 0)
  let query = try #require(test.standIn.calls.last?.head.query)
  #expect(query["newest"] == "\(CalendarDay.today.advanced(by: 7))")
  test.server.stop()
  test.restart()

  let week = try await test.send(.get, "/api/intervals/week").json
  let (workouts, steps) = (
    week["workouts"].elements, week["workouts"].elements.flatMap { $0["steps"].elements }
  )
  #expect(week["problem"].string?.contains("can't be reached") == true)
  #expect(workouts.map { $0["sport"].string } == ["cycling", "running", "rowing"])
  #expect(workouts.map { $0["can_start"].bool } == [true, false, true])
  #expect(steps[0]["start_threshold_heart_rate_fraction"].double == 0.95)
  #expect(steps[1]["end_fraction"].double == 0.7 && steps[3]["start_pace_s_per_500m"].int == 125)
  #expect(try await test.plan("today").map { $0["event_id"].int } == [2])
  let statuses = [("today/2", 200), ("today/1", 404), ("week/1", 200), ("week/3", 404)]
  for (path, status) in statuses {
    #expect(try await test.send(.post, "/api/intervals/\(path)").status == status)
  }
}

@Test func aWorkoutWithNoStepsIsStillListed() async throws {
  let test = try await planning(
    event(1, "Ride", "Meet at the bridge").merging(["moving_time": 7200]), event(2, "Ride", nil),
    event(3, "Ride", "- 5m 90% MMP 5m"))
  let today = try await test.plan("today")
  #expect(today.prefix(2).map { $0["error"].string } == ["it has no steps", "it has no steps"])
  #expect((today[0]["text"].string, today[0]["planned_s"].int) == ("Meet at the bridge", 7200))
  #expect(today[2]["error"].string?.hasPrefix("line 1:") == true)
}

@Test func theFileStandsInForTextThatIsUnreadableOrReadOtherwiseThere() async throws {
  let file = try withFile("- 5m 290w").merging(["moving_time": 300])
  let test = try await planning(
    event(1, "Ride", "- 5m 90% MMP 5m").merging(file), event(2, "Ride", "- 9m 90%").merging(file),
    event(3, "Ride", "- 5m 90%").merging(file),
    event(4, "Ride", "- 9m 90%").merging(["moving_time": 300]))
  let today = try await test.plan("today")
  #expect(today.map { $0["steps"].elements.first?["start_w"].int } == [290, 290, nil, nil])
  #expect(today.map { $0["warning"] != .null } == [false, false, false, true])
}

@Test func thePlanFollowsTheCalendarAndGoesOnDisconnecting() async throws {
  let test = try await planning(event(1, "Ride", "- 5m 90%"))
  #expect(try await test.plan("week").count == 1)
  test.standIn.change { $0.events = [event(2, "Ride", "- 5m 90%"), event(3, "Ride", nil)] }
  #expect(try await test.plan("week").count == 1)
  test.standIn.queue(422, for: "/events")
  await test.work(test.service.intervals.jobs.plan, at: 7200)
  #expect(try await test.plan("week").map { $0["event_id"].int } == [2, 3])
  try await test.send(.delete, "/api/intervals")
  #expect(try await test.send(.get, "/api/intervals/week").json == ["workouts": [JSON]()])
}
