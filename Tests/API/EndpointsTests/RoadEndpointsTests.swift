import Testing
import Training
import WatthouseBasics
import WatthouseEndpoints
import WatthouseRoadService
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

/// 1,112 m due north, at 5%.
private let hill = Array(
  """
  <gpx><trk><name>Hill'; --.GPX</name><trkseg><trkpt lat="46" lon="10"><ele>0</ele></trkpt>
  <trkpt lat="46.01" lon="10"><ele>55.6</ele></trkpt></trkseg></trk></gpx>
  """.utf8)

/// A street of two stretches of 111 m.
private let village = Array(
  """
  <osm><node id="1" lat="0" lon="0"/><node id="2" lat="0.001" lon="0"/><node id="3" lat="0.002" lon="0"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="road"/><tag k="name" v="Elm"/></way>
  <way id="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="road"/></way></osm>
  """.utf8)

@Suite struct RoadEndpointsTests {
  let store: Store
  let library: RoadLibrary
  let router: Router

  init() throws {
    store = try Store(folder: TemporaryFolder().path, spareFolders: [])
    library = RoadLibrary(store)
    router = Router(RoadEndpoints(store: store).routes)
  }

  func get(_ path: String) async throws -> JSON { try await router.send(.get, path).json }

  func course(_ choice: JSON, athleteId: Int = 1) async throws -> any Course {
    try await library.makeCourse(
      choice: JSON.decode(CourseChoice.self, from: choice.bytes), athleteId: athleteId,
      setup: RideSetup(ftp: Power(watts: 200)))
  }

  /// Rides at one speed until the course or the time ends, and saves the ride.
  @discardableResult
  func ride(
    _ choice: JSON, speed: Double, seconds: Int = 2000, counts: Bool = true, start: Int? = nil
  ) async throws
    -> String
  {
    var course = try await course(choice)
    let day = try await store.read { try $0.value("SELECT count(*) FROM activity") } ?? 0
    var activity = Activity(
      name: "Ride", start: start ?? 1_700_000_000 + day * 86_400, setting: .virtual)
    for second in 0..<seconds where !course.isFinished {
      _ = course.advance(by: Distance(metres: speed), over: .seconds(1))
      var sample = Sample(second: second)
      (sample.distanceMetres, sample.position) = (Double(second + 1) * speed, course.position)
      activity.samples.append(sample)
    }
    let id = try await store.add(activity).id
    if !counts {
      try await store.write { try $0.run("UPDATE activity SET origin = 'demo' WHERE id = \(id)") }
    }
    try await library.courseEnded(
      course, choice: JSON.decode(CourseChoice.self, from: choice.bytes), activityId: id)
    return id
  }

  @Test func keepsARouteOnce() async throws {
    let first = try await router.send(.post, "/api/routes?name=a.gpx", body: hill)
    let again = try await router.send(.post, "/api/routes?name=b.gpx", body: hill)
    #expect(first.status == 201 && again.status == 200 && first.json == again.json)
    #expect(first.json["name"].string == "Hill'; --" && first.json["max_grade_percent"].double == 5)
    _ = try await router.send(.patch, "/api/routes/1", json: ["name": " Col "])
    let route = try await get("/api/routes/1")
    #expect(route["name"].string == "Col" && route["drawing"]["line_m"].elements.count == 112)
    _ = try await router.send(.delete, "/api/routes/1")
    #expect(try await get("/api/routes")["routes"].elements.map { $0["id"].int } == [-1, -2, -3])
  }

  @Test func theGhostIsTheAthletesBestWholeRealRide() async throws {
    _ = try await router.send(.post, "/api/routes?name=a.gpx", body: hill)
    let choice = CourseChoice.route(id: 1).json
    try await ride(choice, speed: 5)
    let best = try await ride(choice, speed: 8)
    let demo = try await ride(choice, speed: 20, counts: false)
    let cut = try await ride(choice, speed: 20, seconds: 10)
    let result = try await get("/api/activities/\(demo)/course")
    #expect(
      result == [
        "counts": false, "earlier_best_s": 139, "kind": "route", "route_id": 1, "time_s": 55.6,
      ])
    #expect(try await get("/api/activities/\(cut)/course") == [:])
    #expect(try await get("/api/routes/1")["best_s"].double == 139)
    try await store.write { try $0.deleteActivity(id: best) }
    var course = try await course(choice)
    _ = course.advance(by: Distance(metres: 100), over: .seconds(10))
    #expect(course.json["ghost"]["gap_s"].double == -10)
    let other = try await store.write { try $0.save(Athlete(name: "Other")).id }
    #expect(try await self.course(choice, athleteId: other).json["ghost"] == .null)
  }

  @Test func aPastRideBecomesARoute() async throws {
    let id = try await ride(["kind": "roam"], speed: 2, seconds: 101)
    let route = try await router.send(.post, "/api/activities/\(id)/route").json
    #expect(abs((route["distance_m"].double ?? 0) - 200) < 3)
  }

  @Test func importsACityAndRemembersItsStreetsAndScores() async throws {
    let city = try await router.send(.post, "/api/cities?name=elm-park.osm", body: village).json
    #expect(
      city["name"].string == "Elm Park"
        && city["attribution"].string == "© OpenStreetMap contributors")
    #expect(try await router.send(.post, "/api/cities?name=copy.osm", body: village).status == 200)
    #expect(
      try await get("/api/cities/1/tiles/0/-1")["features"].elements.first?["name"].string == "Elm")
    #expect(try await get("/api/cities/1/overview")["streets"].elements.count == 2)

    try await ride(["kind": "roam", "city_id": 1], speed: 10, seconds: 3)
    #expect(try await get("/api/cities/1")["ridden_m"].double == 111)
    let shift: JSON = ["kind": "courier", "city_id": 1, "seed": 5, "jobs": 1]
    let slow = try await ride(shift, speed: 5)
    try await ride(shift, speed: 14)
    try await ride(shift, speed: 20, counts: false)
    let result = try await get("/api/activities/\(slow)/course")
    #expect(result["place"].int == 2 && result["on_time"].int == 0 && result["seed"].int == 5)
    try await ride(shift, speed: 14, seconds: 2)
    let details = try await get("/api/cities/1")
    #expect(details["ridden_m"].double == 222 && details["ridden_edges"].string == "0.1")
    let scores = try await get("/api/cities/1/scores?seed=5")["scores"].elements.compactMap {
      $0["score"].int
    }
    #expect(scores.count == 2 && scores[0] > scores[1])
    #expect(try await get("/api/cities/1/scores?seed=6")["scores"].elements.isEmpty)

    _ = try await router.send(.delete, "/api/cities/1")
    #expect(
      try await get("/api/cities")["cities"].elements.map { $0["name"].string } == ["Wattbury"])
    #expect(try await store.read { try $0.value("SELECT count(*) FROM city_tile") } == 0)
  }

  /// The square north-east of 0° N 0° E, level at 257 m.
  let plateau = [UInt8](repeating: 1, count: 2_884_802)

  @Test func aCityKeepsItsRiddenStreetsAndScoresWhenItGetsHills() async throws {
    let inland = Array(
      String(decoding: village, as: UTF8.self).replacing("lon=\"0", with: "lon=\"0.5").utf8)
    _ = try await router.send(.post, "/api/cities?name=a.osm", body: inland)
    let shift: JSON = ["kind": "courier", "city_id": 1, "jobs": 1]
    try await ride(shift, speed: 14)
    #expect(try await get("/api/cities/1/tiles/0/0")["ground"] == .null)
    let city = try await router.send(.post, "/api/cities/1/terrain?name=N00E000.hgt", body: plateau)
      .json
    #expect(city["has_hills"].bool == true && city["ridden_m"].double == 222)
    #expect(try await course(shift).altitudeMetres == 257)
    #expect(
      try await get("/api/cities/1/tiles/0/0")["ground"]["heights_m"].elements.first?.double == 257)
    try await ride(shift, speed: 5)
    let scores = try await get("/api/cities/1/scores")["scores"].elements
    #expect(scores.map { $0["flat"].bool } == [false, true])
  }

  @Test func aRouteWithATimeIsCopiedToGetTerrain() async throws {
    _ = try await router.send(.post, "/api/routes?name=a.gpx", body: hill)
    try await ride(CourseChoice.route(id: 1).json, speed: 20)
    let copy = try await router.send(.post, "/api/routes/1/terrain?name=N46E010.hgt", body: plateau)
      .json
    #expect(copy["id"].int == 2 && copy["ascent_m"].double == 0)
    #expect(try await get("/api/routes/1")["max_grade_percent"].double == 5)
  }

  @Test func aBuiltInRouteHasBestTimes() async throws {
    try await ride(CourseChoice.route(id: -1).json, speed: 100)
    #expect(try await get("/api/routes/-1")["best_s"].double == 150)
  }

  @Test func payLastsAndBuysThingsThatShowOnARide() async throws {
    let shift: JSON = ["kind": "courier", "jobs": 2]
    let id = try await ride(shift, speed: 25)
    let result = try await get("/api/activities/\(id)/course")
    let coins = try #require(result["coins"].int)
    #expect(result["medal"].string == "silver" && coins == (result["score"].int ?? 0) + 50)
    #expect(result["deliveries"].elements.count == 2 && result["next"]["seed"].int == 2)
    #expect(result["promoted"].bool == true && !result["track_m"].elements.isEmpty)
    #expect(try await course(shift).json["ghost"]["score"].int == 0)
    try await store.write { try $0.deleteActivity(id: id) }
    #expect(try await router.send(.post, "/api/courier/items/hat-crown").status == 409)
    for item in ["jersey-sky", "jersey-yellow", "jersey-sky"] {
      #expect(
        try await router.send(.post, "/api/courier/items/\(item)").json["purse"].int == coins - 200)
    }
    #expect(
      try await course(CourseChoice.route(id: -1).json).json["look"]["jersey"].string == "#2f9bff")
  }

  @Test func aShiftThatIsEndedEarlyKeepsItsCoinsButWinsNoMedal() async throws {
    let id = try await ride(["kind": "courier", "jobs": 6], speed: 25, seconds: 130)
    let result = try await get("/api/activities/\(id)/course")
    #expect(
      result["complete"].bool == false && result["medal"] == .null && result["place"] == .null)
    #expect(result["coins"].int ?? 0 > 0 && result["coins"] == result["score"])
  }

  @Test func theShiftOfTheDayPaysItsBonusOnce() async throws {
    _ = try await router.send(.post, "/api/cities?name=a.osm", body: village)
    let noon = 1_700_049_600
    let seed = Int(CalendarDay(local: noon).description.filter(\.isNumber))
    var bonuses: [Bool] = []
    for start in [noon, noon + 1000] {
      let id = try await ride(
        ["kind": "courier", "city_id": 1, "seed": seed, "jobs": 4], speed: 20, start: start)
      let labels = try await get("/api/activities/\(id)/course")["bonuses"].elements.map {
        $0["label"].string
      }
      bonuses.append(labels.contains("Shift of the day"))
    }
    #expect(bonuses == [true, false])
  }

  @Test func completedDistrictsPay() async throws {
    let id = try await ride(["kind": "roam", "auto_follow": true], speed: 100, seconds: 700)
    let complete = try #require(try await get("/api/cities/0/districts")["complete"].int)
    #expect(complete > 0)
    #expect(try await get("/api/activities/\(id)/course")["coins"].int == complete * 250)
  }

  @Test func aRideStartsOnAStreetThatIsFoundByName() async throws {
    let found = try await get("/api/cities/0/streets?name=BAKER")["streets"].elements
    #expect(found.map { $0["name"].string } == ["Baker Street"])
    #expect(
      try await course(["kind": "roam", "start_m": found[0]["point_m"]]).json["street"].string
        == "Baker Street")
  }

  @Test func refusesWithTheCause() async throws {
    let requests: [(WatthouseRouting.Route.Method, String, [UInt8], Int, String)] = [
      (
        .post, "/api/cities?name=a.osm", Array(village.dropLast(20)), 400,
        "a.osm, line 3: the file is cut short"
      ),
      (.post, "/api/cities?name=a.gpx", hill, 400, "not an OpenStreetMap extract"),
      (
        .post, "/api/routes?name=a.gpx",
        Array(#"<gpx><rte><rtept lat="1" lon="1"/></rte></gpx>"#.utf8), 400, "route"
      ),
      (.delete, "/api/cities/0", [], 409, "built-in town"),
      (.delete, "/api/routes/-1", [], 409, "built-in route"),
      (.get, "/api/cities/7", [], 404, "no city 7"),
      (.patch, "/api/routes/7", Array(#"{"name":" "}"#.utf8), 400, "name is empty"),
    ]
    for (method, path, body, status, cause) in requests {
      let response = try await router.send(method, path, body: body)
      #expect(
        response.status == status && response.json["error"].string?.contains(cause) == true,
        "\(response.json.text)")
    }
  }

  @Test(
    arguments: [
      ["kind": "swim"], ["kind": "route"], ["kind": "courier", "jobs": 0],
      ["kind": "roam", "seed": 0.5], ["kind": "roam", "start_m": [1]],
      ["kind": "roam", "city_id": 9],
    ] as [JSON])
  func refusesAChoiceThatNamesNoCourse(choice: JSON) async {
    await #expect { try await course(choice) } throws: { error in
      ["the course's", "there is no city"].contains { "\(error)".hasPrefix($0) }
    }
  }
}
