import Testing
import Training

@Suite struct PhysicsTests {
  @Test(arguments: [
    (100.0, 0.0, 7.227), (200, 0, 9.429), (300, 0, 10.943), (200, 5, 4.128), (250, 8, 3.458),
    (200, 12, 1.932), (200, -3, 13.481), (0, -5, 13.813),
  ])
  func reachesTheWorkedSpeeds(watts: Double, percent: Double, expected: Double) {
    let (physics, power, grade) = (RoadPhysics(), Power(watts: watts), Grade(percent: percent))
    #expect(abs(physics.steadySpeed(at: power, on: grade).metresPerSecond - expected) < 0.001)
    var speed = Speed(metresPerSecond: 0)
    for _ in 0..<2000 {
      speed = physics.speed(after: .milliseconds(100), from: speed, at: power, on: grade)
    }
    #expect(abs(speed.metresPerSecond - expected) < 0.01)
  }

  @Test func aRowersPaceIsItsPower() {
    #expect(abs(Ergometer.power(at: Speed(metresPerSecond: 500 / 120)).watts - 202.5) < 0.1)
    #expect(abs(500 / Ergometer.speed(at: Power(watts: 202.5)).metresPerSecond - 120) < 0.1)
  }
}
