import Testing
import Training
import WatthouseRoads

let metresPerDegree = 111_195.08

/// A track due north, from distances along it and heights.
func track(_ points: [(Double, Double?)]) -> Track {
  Track(
    name: "Test",
    points: points.map {
      .init(
        position: Position(latitude: 46 + $0.0 / metresPerDegree, longitude: 10),
        altitudeMetres: $0.1)
    })
}

func track(through degrees: [(Double, Double)]) -> Track {
  Track(
    name: "Test",
    points: degrees.map {
      .init(position: Position(latitude: $0, longitude: $1), altitudeMetres: nil)
    })
}

func slope(metres: Int, height: (Double) -> Double?) -> Track {
  track(stride(from: 0.0, through: Double(metres), by: 10).map { ($0, height($0)) })
}

@Suite struct RouteTests {
  @Test(arguments: [
    ([(46.0, 10.0), (46.01, 10.01)], 1353.9),
    ([(46, 10), (46, 10), (0, 0), (.nan, 3), (95, 10), (46.01, 10.01)], 1353.9),
    ([(0, 0), (0.01, 0)], 1112.0),
    ([(0, 179.995), (0, -179.995)], 1112.0),
  ])
  func measuresAlongTheGround(degrees: [(Double, Double)], metres: Double) throws {
    #expect(abs(try Route(track(through: degrees)).lengthMetres - metres) < 0.1)
  }

  @Test func crossesTheDateLineTheShortWay() throws {
    let route = try Route(track(through: [(0, 179.995), (0, -179.995)]))
    #expect(abs(route.position(at: route.lengthMetres * 0.75).longitude + 179.9975) < 1e-6)
  }

  @Test func aSpikeIsNoWall() throws {
    let summary = try Route(slope(metres: 1000) { $0 == 500 ? 400 : 100 }).summary.json
    #expect(summary["ascent_m"].double == 0 && summary["max_grade_percent"].double == 0)
  }

  @Test func roundedHeightsGiveAnEvenGrade() throws {
    let route = try Route(slope(metres: 2000) { ($0 * 0.04).rounded() })
    let grades = stride(from: 100.0, to: 1900, by: 7).map { route.grade(at: $0).percent }
    #expect(grades.allSatisfy { abs($0 - 4) < 0.3 })
    #expect(route.summary.json["ascent_m"].double == 80)
  }

  @Test(arguments: [nil, Double.nan, .infinity, -500, 1e300])
  func unknownHeightsAreFilledIn(unknown: Double?) throws {
    let route = try Route(
      slope(metres: 1000) { (300...600).contains($0) ? unknown : 800 + $0 / 20 })
    #expect(abs(route.grade(at: 450).percent - 5) < 0.01)
    #expect(route.summary.json["ascent_m"].double == 50)
  }

  @Test func withoutHeightsItIsFlatAndTheAscentUnknown() throws {
    let route = try Route(slope(metres: 500) { _ in nil })
    #expect(route.grade(at: 100).percent == 0 && route.altitudeMetres(at: 100) == nil)
    #expect(route.summary.json.members.map(\.key) == ["kind", "name", "distance_m"])
  }

  @Test func aCliffRidesNoSteeperThanTheLimit() throws {
    #expect(try Route(slope(metres: 1000) { $0 }).grade(at: 500).percent == 25)
  }

  @Test func refusesWhatCannotBeRidden() {
    #expect(throws: RouteError.tooShort) { try Route(track([])) }
    #expect(throws: RouteError.tooShort) { try Route(track([(0, 1), (3, 1)])) }
    #expect(throws: RouteError.tooLong(kilometres: 13_343)) {
      try Route(track(through: [(60, 10), (-60, 10)]))
    }
  }
}
