import Testing
import WatthouseBasics
import WatthouseEndpoints
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport
import WatthouseTrainingFiles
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

  @Test func eachBuiltInWorkoutIsInTheZoneThatItsNotesName() async throws {
    for workout in try await router.send(.get, "/api/workouts").json["workouts"].elements
    where workout["sport"].string == "cycling" {
      let named = try #require(workout["notes"].string).prefix { $0 != "." }.lowercased()
      let zone = workout["zone"].string?.replacing("_", with: " ") ?? "none"
      #expect(named.contains(zone), "\(workout["name"])")
    }
    #expect(try await names("zone=sweet_spot") == ["Sweet spot starter", "Sweet spot hour"])
    #expect(try await router.send(.get, "/api/workouts?zone=hard").status == 400)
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

  /// Adds three workouts, the shortest first, and returns their ids.
  private func addThree() async throws -> [String] {
    var ids: [String] = []
    for (name, text, folder) in [
      ("Week 10", "- 10m 50%\n\n5x\n- 3m 113%\n- 3m 45%", "Plan/Build"),
      ("Week 2", "- 1h 100%", "Plan/Base"), ("Long", "- 3h 130w", "Planet"),
    ] {
      var workout = try WorkoutText(text).workout
      workout.name = name
      ids.append(try await library.add(workout, folder: folder).id)
    }
    return ids
  }

  @Test(arguments: [
    ("max_duration_s=3600", ["Week 2", "Week 10"]), ("min_duration_s=3601", ["Long"]),
    ("zone=vo2", ["Week 10"]), ("zone=endurance", ["Long"]),
    ("min_load=100&max_load=100", ["Week 2"]),
    ("folder=Plan", ["Week 2", "Week 10"]), ("folder=Plan/Base", ["Week 2"]),
    ("search=build", ["Week 10"]), ("order=name", ["Long", "Week 2", "Week 10"]),
    ("order=shortest", ["Week 10", "Week 2", "Long"]),
    ("order=hardest&offset=1", ["Week 2", "Week 10"]), ("order=ridden", []),
  ])
  func theListIsFilteredAndSorted(query: String, expected: [String]) async throws {
    _ = try await addThree()
    #expect(try await names("built_in=false&" + query) == expected)
  }

  @Test func aFilterFollowsAnEdit() async throws {
    let id = try await addThree()[1]
    #expect(try await names("built_in=false&zone=threshold") == ["Week 2"])
    _ = try await router.send(.put, "/api/workouts/" + id, json: ["text": "- 1h 50%"])
    #expect(try await names("built_in=false&zone=threshold") == [])
    let folders = try await router.send(.get, "/api/workouts").json["folders"]
    #expect(folders.elements.map(\.string) == ["Plan", "Plan/Base", "Plan/Build", "Planet"])
    #expect(try await router.send(.get, "/api/workouts?min_load=2&max_load=1").status == 400)
  }

  @Test func favouritesAreMarkedAndManyAreDeletedWholeOrNotAtAll() async throws {
    let ids = try await addThree()
    for id in [ids[0], "ramp-test"] {
      #expect(try await router.send(.put, "/api/workouts/\(id)/favourite").status == 204)
    }
    #expect(try await names("favourite=true") == ["Week 10", "Ramp test"])
    _ = try await router.send(.delete, "/api/workouts/ramp-test/favourite")

    let path = "/api/workouts/delete"
    #expect(try await router.send(.post, path, json: ["ids": ids + ["999"]]).status == 404)
    #expect(try await names("favourite=true") == ["Week 10"])
    #expect(try await router.send(.post, path, json: ["ids": [ids[0], ids[2]]]).status == 204)
    #expect(try await names("built_in=false") == ["Week 2"])
  }

  @Test func aBuiltInWorkoutCannotBeDeleted() async throws {
    let answer = try await router.send(.delete, "/api/workouts/ramp-test")
    #expect(answer.json["error"].string?.contains("save a copy") == true)
  }
}
