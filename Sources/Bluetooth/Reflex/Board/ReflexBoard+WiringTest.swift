import BLECore

extension ReflexBoard {
  /// Lights one target until a sensor is punched or the time is up, and returns that sensor's target.
  package func sensorThatAnswers(_ target: Int, within limit: Duration, clock: any Timeline) async
    -> Int?
  {
    let activity = activity()
    let litAt = light([target])
    defer { light([]) }
    return try? await clock.withTimeout(limit) {
      for await _ in activity {
        if let punch = takePunches().first(where: { $0.time >= litAt }) { return punch.target }
      }
      return nil
    }
  }
}
