import Testing
import WatthouseBasics
import WatthouseEndpoints
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport
import WatthouseWorkoutService

@Suite struct WorkoutEndpointsTests {
  private let library: WorkoutLibrary
  private let router: Router

  init() throws {
    let store = try Store(folder: TemporaryFolder().path)
    library = WorkoutLibrary(store)
    router = Router(WorkoutEndpoints(store: store).routes)
  }

  private func names(_ query: String) async throws -> [String?] {
    try await router.send(.get, "/api/workouts?" + query).json["workouts"].elements.map {
      $0["name"].string
    }
  }

  @Test func theBuiltInWorkoutsSpanTheZonesAndAllExport() async throws {
    let workouts = try await router.send(.get, "/api/workouts").json["workouts"].elements
    let intensities = workouts.compactMap { $0["intensity"].double }
    #expect(workouts.count >= 20 && intensities.min() ?? 1 < 0.55)
    #expect(intensities.allSatisfy { $0 < 1 }, "each can be finished")
    for workout in workouts {
      let path = "/api/workouts/\(workout["id"].string ?? "")/export"
      #expect(try await router.send(.get, path).json["formats"].elements.count == 5)
    }
  }

  @Test func aWorkoutIsAddedChangedAndDeleted() async throws {
    let text = "An hour\n- 1h 200w"
    let added = try await router.send(
      .post, "/api/workouts", json: ["name": " Größe ", "text": text]
    ).json
    #expect(added["load"].int == 100 && added["text"].string == text)
    let id = try #require(added["id"].string)
    #expect(try await library.add(library.workout(id: id)) == (id, false))
    #expect(try await names("search=GR%C3%96") == ["Größe"])

    let changed = try await router.send(
      .put, "/api/workouts/" + id, json: ["text": "Name: B\n- 30m 50%"])
    #expect(changed.json["name"].string == "B" && changed.json["duration_s"].int == 1800)
    #expect(try await names("limit=2") == ["B", "Recovery spin"])
    #expect(try await names("offset=2&limit=1") == ["Openers"])
    #expect(try await router.send(.delete, "/api/workouts/" + id).status == 204)
    await #expect(throws: StoreError.notFound("there is no such workout")) {
      try await library.workout(id: id)
    }
  }

  @Test func aMistakeNamesItsLineAndSavesNothing() async throws {
    let draft: JSON = ["text": "- 1m 50%\n- 90%"]
    #expect(
      try await router.send(.post, "/api/workouts/preview", json: draft).json["line"].int == 2)
    let refused = try await router.send(.post, "/api/workouts", json: draft)
    #expect(refused.status == 400 && refused.json["error"].string?.hasPrefix("line 2: ") == true)
    #expect(try await names("built_in=false") == [])
  }

  @Test func aBuiltInWorkoutCannotBeDeleted() async throws {
    let answer = try await router.send(.delete, "/api/workouts/ramp-test")
    #expect(answer.json["error"].string?.contains("save a copy") == true)
  }
}
