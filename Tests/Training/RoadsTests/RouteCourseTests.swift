import Testing
import Training
import WatthouseBasics
import WatthouseRoads

@Suite struct RouteCourseTests {
  /// Flat for 2 km, and then 2 km at 5%.
  func course(ghost: Ghost? = nil, progress: CourseProgress = .init()) throws -> RouteCourse {
    RouteCourse(
      route: try Route(slope(metres: 4000) { max(0, $0 - 2000) / 20 }), ftp: Power(watts: 150),
      mass: Mass(kilograms: 75), ghost: ghost, progress: progress)
  }

  @Test func theEstimateOfTheFinishAllowsForTheClimb() throws {
    var course = try course()
    var speed = Speed(metresPerSecond: 0)
    var estimate = 0.0
    for tenth in 1...10_000 where !course.isFinished {
      speed = RoadPhysics().speed(
        after: .milliseconds(100), from: speed, at: Power(watts: 200), on: course.grade)
      _ = course.advance(by: Distance(metres: speed.metresPerSecond / 10), over: .milliseconds(100))
      if tenth == 1200 { estimate = 120 + (course.json["finish_in_s"].double ?? 0) }
    }
    // 200 W is 9.429 m/s on the flat and 4.128 m/s at 5%.
    #expect(abs(course.seconds / (2000 / 9.429 + 2000 / 4.128) - 1) < 0.01)
    #expect(abs(estimate / course.seconds - 1) < 0.05)
  }

  @Test(arguments: [
    (10.0, -25.0, "A new best, by 100 s!"), (5, 37.5, "Route finished, 300 s behind your best"),
  ])
  func racesTheGhost(speed: Double, gap: Double, verdict: String) throws {
    let samples = (0..<500).map { second in
      var sample = Sample(second: second < 50 ? second : second + 600)
      sample.distanceMetres = Double(second + 1) * 8
      return sample
    }
    var course = try course(ghost: Ghost(samples))
    for _ in 0..<100 { course.ride(speed) }
    #expect(course.json["ghost"] == ["distance_m": 800, "gap_s": gap])
    course = try self.course(
      ghost: Ghost(samples),
      progress: JSON.decode(CourseProgress.self, from: JSON.encode(course.progress).utf8))
    var messages: [String] = []
    while !course.isFinished {
      messages += course.advance(by: Distance(metres: speed), over: .seconds(1))
    }
    #expect(messages == ["One kilometre to go", verdict])
  }

  @Test func saysWhenItHasNoElevation() throws {
    var course = RouteCourse(
      route: try Route(slope(metres: 500) { _ in nil }), ftp: Power(watts: 200),
      mass: Mass(kilograms: 75))
    let messages = course.advance(by: Distance(metres: 1), over: .seconds(1))
    #expect(messages == ["This route has no elevation, so it rides flat"])
  }
}
