import Testing
import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseTestSupport

@Suite struct HillTests {
  /// The square north-east of 0° N 0° E, with a point every 370 m. It is given metres east and north.
  private func terrain(_ height: (Double, Double) -> Double) -> Terrain {
    let step = metresPerDegree / 300
    var heights: [Int16] = []
    for north in (0...300).reversed() {
      for east in 0...300 {
        heights.append(Int16(height(Double(east) * step, Double(north) * step).rounded()))
      }
    }
    return Terrain(squares: [Cell(x: 0, y: 0): .init(side: 301, heights: heights)])
  }

  private func roam(_ sketch: Sketch, on terrain: Terrain) throws -> RoamingCourse {
    var city = try BuiltCity(sketch.map).city
    try city.addHills(from: terrain)
    var stored = try City(name: "", bytes: city.bytes)
    try stored.addHills(bytes: #require(city.hills).bytes)
    return Sketch.roam(stored)
  }

  private var highStreet: Sketch {
    var sketch = Sketch()
    sketch.street("Low", [[500, 500], [500, 2500]])
    sketch.street("High", [[500, 2500], [500, 4500]])
    return sketch
  }

  @Test func heightsLieBetweenTheNearestPointsAndLeaveVoidsOut() {
    let place = Position(latitude: 43.32, longitude: 7.36)
    func height(_ heights: [Int16]) -> Double? {
      Terrain(squares: [Cell(x: 7, y: 43): .init(side: 2, heights: heights)]).height(at: place)?
        .rounded(places: 2)
    }
    #expect(height([58, 52, 60, 58]) == 58.18)
    #expect(height([.min, .min, 60, 58]) == 59.28)
    #expect(height([.min, .min, .min, .min]) == nil)
  }

  @Test func anEvenSlopeKeepsItsGradeAndIsADescentTheOtherWay() throws {
    var course = try roam(highStreet, on: terrain { _, north in min(north, 9000) * 0.06 })
    course.ride(1900)
    #expect(abs(course.grade.percent - 6) < 0.2)
    #expect(abs((course.altitudeMetres ?? 0) - 144) < 1)
    course.steer("back")
    #expect(abs(course.grade.percent + 6) < 0.2)
  }

  @Test func aMountainsideIsNeverSteeperThanCanBeRidden() throws {
    var city = try BuiltCity(highStreet.map).city
    try city.addHills(from: terrain { _, north in min(north, 9000) * 0.4 })
    #expect(city.hillSummary?.steepestPercent.rounded() == 22)
  }

  @Test func aTunnelIgnoresTheHillAboveIt() throws {
    var sketch = Sketch()
    sketch.street("West", [[100, 500], [1000, 500]])
    sketch.street("Tunnel", [[1000, 500], [2000, 500]], layer: .tunnel)
    sketch.street("East", [[2000, 500], [3000, 500]])
    var course = try roam(sketch, on: terrain { east, _ in abs(east - 1480) < 100 ? 300 : 20 })
    course.ride(1400)
    #expect(course.street == "Tunnel" && (course.altitudeMetres ?? 99) < 25)
  }

  @Test func aRoadByTheShoreStaysAboveTheSeaBed() throws {
    #expect(try roam(highStreet, on: terrain { _, _ in -40 }).altitudeMetres == 0)
  }

  @Test(arguments: 1...5)
  func streetsMeetAtTheirJunctionsOnRoughGround(seed: Int) throws {
    var random = SeededRandom(seed: UInt64(seed))
    var sketch = Sketch()
    let marks: [Double] = [300, 306, 450, 900, 1300]
    for a in marks {
      sketch.street("Row", marks.map { [$0, a] })
      sketch.street("Column", marks.map { [a, $0] })
    }
    var course = try roam(sketch, on: terrain { _, _ in Double(random.int(0...60)) })
    for _ in 0..<500 {
      let before = try #require(course.altitudeMetres)
      course.steer(random.int(0...1) == 0 ? "left" : "right")
      course.ride(4)
      #expect(abs((course.altitudeMetres ?? 0) - before) < 4 * 0.15)
    }
  }

  @Test func terrainOfAnotherPlaceIsRefusedByName() throws {
    var city = try BuiltCity(highStreet.map).city
    let elsewhere = Terrain(squares: [Cell(x: -123, y: 37): .init(side: 2, heights: [1, 1, 1, 1])])
    do {
      try city.addHills(from: elsewhere)
      Issue.record("It was taken")
    } catch {
      #expect(
        "\(error)" == "the terrain is of N37W123, and the roads lie in N00E000: use N00E000.hgt")
    }
  }

  @Test func neighbouringTilesShareTheirGroundWhichLiesJustUnderTheStreets() throws {
    func tile(_ cell: Cell) throws -> JSON {
      var tile = try Tile(bytes: town.tiles[cell] ?? [])
      let others = try cell.surroundings(1).filter { $0 != cell }.map {
        try Tile(bytes: town.tiles[$0] ?? [])
      }
      tile.addHills(of: town.city, at: cell, neighbours: others)
      return tile.json
    }
    let (south, north) = (try tile(Cell(x: -3, y: -1)), try tile(Cell(x: -3, y: 0)))
    let ground = north["ground"]["heights_m"].elements
    #expect(Array(south["ground"]["heights_m"].elements.suffix(17)) == Array(ground.prefix(17)))
    var gaps: [Double] = []
    for street in north["features"].elements {
      for (point, height) in zip(street["line_m"].elements, street["heights_m"].elements) {
        let place = point.elements.compactMap(\.double)
        let (column, row) = (Int(((place[0] + 768) / 16).rounded()), Int((place[1] / 16).rounded()))
        guard (0...16).contains(column), (0...16).contains(row) else { continue }
        gaps.append((height.double ?? 0) - (ground[row * 17 + column].double ?? 0))
      }
    }
    #expect(gaps.count > 20 && gaps.allSatisfy { abs($0) < 1.5 })
  }

  @Test func aRouteTakesItsHeightsFromTheTerrain() throws {
    let points = [0.01, 0.04].map {
      Track.Point(position: Position(latitude: $0, longitude: 0.01), altitudeMetres: nil)
    }
    let flat = try Route(Track(name: "Up", points: points))
    let route = try Route(flat.track(on: terrain { _, north in min(north, 9000) * 0.05 }))
    #expect(abs(route.lengthMetres - flat.lengthMetres) < 0.1)
    #expect(abs(route.grade(at: 1600).percent - 5) < 0.2)
  }

  @Test(arguments: [
    (BuiltInRoute.flat, 0.0...30, 1.0), (.rolling, 200...300, 6), (.pass, 600...800, 9),
  ])
  func theBuiltInRoutesAreWhatTheyClaim(
    route: BuiltInRoute, ascent: ClosedRange<Double>, steepest: Double
  ) throws {
    let summary = try Route(route.track).summary.json
    #expect(ascent.contains(summary["ascent_m"].double ?? -1))
    #expect((summary["max_grade_percent"].double ?? 99) < steepest)
  }
}
