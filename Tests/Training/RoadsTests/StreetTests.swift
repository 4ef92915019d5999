import Testing
import WatthouseBasics
import WatthouseTestSupport

@testable import WatthouseRoads

@Suite struct StreetTests {
  var crossroads: Sketch {
    var sketch = Sketch()
    sketch.street("South", [[0, -200], [0, 0]])
    sketch.street("West", [[0, 0], [-200, 0]])
    sketch.street("East", [[200, 0], [0, 0]])
    sketch.street("North", [[0, 0], [20, 200]])
    return sketch
  }

  @Test(arguments: [
    ([], "North"), (["left"], "West"), (["right"], "East"), (["left", "left"], "West"),
    (["left", "straight"], "North"), (["left", "right"], "North"), (["999", "up"], "North"),
  ])
  func steersAtAJunction(choices: [String], street: String) throws {
    var course = try crossroads.roam()
    #expect(course.turns == ["West", "North", "East"])
    for choice in choices { course.steer(choice) }
    course.ride(250)
    #expect(course.street == street)
  }

  @Test func turnsRoundAtADeadEndAndOnRequest() throws {
    var course = try crossroads.roam()
    course.ride(450)
    #expect(course.turns == ["East", "South", "West"])
    #expect(course.json["junction"]["distance_m"].double == 152)
    course.steer("back")
    #expect(course.json["junction"]["distance_m"].double == 250)
  }

  @Test func keepsToOneWayStreets() throws {
    var sketch = crossroads
    sketch.street("Out", [[0, 0], [100, 100], [200, 0]], oneWay: true)
    sketch.street("In", [[-200, 0], [-100, 100], [0, 0]], oneWay: true)
    var course = try sketch.roam()
    #expect(course.turns == ["West", "North", "Out", "East"])
    course.steer("right")
    course.ride(250)
    let before = course.progress
    course.steer("back")
    #expect(course.street == "Out" && course.progress == before)
  }

  @Test func junctionsCloseTogetherAreOneChoice() throws {
    var sketch = Sketch()
    sketch.street("Main", [[0, -200], [0, 0], [0, 12], [0, 200]])
    sketch.street("First", [[0, 0], [-200, 0]])
    sketch.street("Second", [[0, 12], [200, 12]])
    #expect(try sketch.roam().turns == ["First", "Main", "Second"])
  }

  @Test func aRoundaboutOffersItsExits() throws {
    var sketch = Sketch()
    sketch.street("South", [[0, -200], [0, -40]])
    sketch.street(
      "", [[0, -40], [40, 0], [0, 40], [-40, 0], [0, -40]], oneWay: true, roundabout: true)
    sketch.street("East", [[40, 0], [200, 0]])
    sketch.street("North", [[0, 40], [0, 200]])
    sketch.street("West", [[-40, 0], [-200, 0]])
    #expect(try sketch.roam().turns.filter { $0 != "South" } == ["West", "North", "East"])
  }

  @Test func usesOnlyStreetsThatCanBeReachedAndLeft() throws {
    var sketch = crossroads
    sketch.street("Trap", [[200, 0], [900, 0]], oneWay: true)
    sketch.street("Island", [[0, 500], [0, 800]])
    #expect(try BuiltCity(sketch.map).city.streetMetres.rounded() == 801)
    #expect(sketch.map.summary.json["distance_m"].double == 1801)
  }

  @Test func remembersWhichStreetsAreNew() throws {
    var course = try crossroads.roam(ridden: [0])
    course.ride(350)
    #expect(course.newEdges.edges == [3] && course.json["new_m"].double == 201)
    #expect(EdgeList(EdgeList(edges: [0, 7, 50_000]).text).edges == [0, 7, 50_000])
  }

  @Test func refusesMapsThatCannotBePlayed() {
    var (small, wide) = (Sketch(), Sketch())
    small.street("Only", [[0, 0], [0, 500]])
    wide.street("Long", [[0, 0], [0, 500_200]])
    #expect(throws: CityError.tooSmall) { try BuiltCity(small.map) }
    #expect(throws: CityError.tooWide(kilometres: 500)) { try BuiltCity(wide.map) }
  }

  /// The sea is on a coast's right. One that would drown the streets is a broken one.
  @Test(arguments: [
    ([[-300.0, -300], [300, -300]], true), ([[300, -300], [-300, -300]], false),
  ])
  func drawsTheSeaBesideACoast(coast: [[Double]], hasSea: Bool) throws {
    var sketch = crossroads
    sketch.shape(.coast, coast)
    let built = try BuiltCity(sketch.map)
    let tiles = built.tiles
    func isWet(_ y: Int) throws -> Bool {
      try Tile(bytes: tiles[Cell(x: 0, y: y)] ?? []).json["features"].elements.contains {
        $0["layer"].string == "water"
      }
    }
    #expect(try isWet(-3) == hasSea)
    #expect(try !isWet(0) && !isWet(2))
    let isSketched = [-1500.0, 100].map { y in
      built.areas.count { $0.layer == .water && $0.ring.encloses(Point(100, y)) } % 2 == 1
    }
    #expect(isSketched[1] == false && (isSketched[0] || !hasSea))
  }

  @Test func theOverviewKeepsLargeAreasNearTheStreets() throws {
    var sketch = crossroads
    func square(_ x: Double, side: Double) -> [[Double]] {
      [[x, 0], [x, side], [x + side, side], [x + side, 0], [x, 0]]
    }
    sketch.shape(.park, square(0, side: 100))
    sketch.shape(.wood, square(200, side: 300))
    sketch.shape(.water, square(0, side: 3))
    sketch.shape(.sand, square(9000, side: 500))
    let areas = try BuiltCity(sketch.map).overview.areas ?? []
    let sizes = areas.map { ($0.ring.area / 1000).rounded() }
    #expect(areas.map(\.layer) == [.wood, .park] && sizes == [90, 10])
  }

  @Test func aStoredCityIsTheSameCity() throws {
    let copy = try City(name: Town.name, bytes: town.city.bytes)
    var flat = town.city
    flat.hills = nil
    var (first, second) = try (Player(flat, seed: 3, jobs: 1), Player(copy, seed: 3, jobs: 1))
    for _ in 0..<60 {
      first.rideASecond()
      second.rideASecond()
    }
    #expect(
      first.course.json == second.course.json && first.course.position == second.course.position
    )
  }

  @Test func aDamagedCityIsRefusedOrRideable() throws {
    let bytes = try BuiltCity(crossroads.map).city.bytes
    var random = SeededRandom(seed: 1)
    var refusals = 0
    for _ in 0..<500 {
      guard let city = try? City(name: "", bytes: random.damaging(bytes)) else {
        refusals += 1
        continue
      }
      var player = try Player(city, seed: 1, jobs: 1)
      player.course.ride(500)
      player.rideASecond()
    }
    #expect((1..<500).contains(refusals))
  }
}
