import WatthouseBasics

/// The power that an athlete can sustain, and the work that they can do above it (W′).
package struct CriticalPower: Hashable, Sendable {
  package var watts: Double
  package var wPrimeJoules: Double

  package init(watts: Double, wPrimeJoules: Double) {
    self.watts = watts
    self.wPrimeJoules = wPrimeJoules
  }

  /// Fits work = CP × t + W′ by least squares to the efforts of 2 to 20 minutes. It fails with
  /// fewer than two of them, or if the line makes no sense.
  package init?(fitting efforts: [BestEffort]) {
    let points = efforts.filter { (120...1200).contains($0.seconds) }
      .map { (time: Double($0.seconds), work: $0.watts * Double($0.seconds)) }
    guard points.count >= 2 else { return nil }
    let meanTime = points.reduce(0) { $0 + $1.time } / Double(points.count)
    let meanWork = points.reduce(0) { $0 + $1.work } / Double(points.count)
    var (covariance, variance) = (0.0, 0.0)
    for (time, work) in points {
      covariance += (time - meanTime) * (work - meanWork)
      variance += (time - meanTime) * (time - meanTime)
    }
    watts = covariance / variance
    wPrimeJoules = meanWork - watts * meanTime
    guard watts > 0, wPrimeJoules >= 1 else { return nil }
  }

  /// Whether W′ is within what people have. A fit to efforts that were not all out often is not.
  package var isPlausible: Bool { (5000...50_000).contains(wPrimeJoules) }

  /// The W′ balance in joules after one more second at this power (Skiba's differential model).
  package func balance(after balance: Double, watts power: Double) -> Double {
    if power > watts { return balance - (power - watts) }
    return balance + min(1, (watts - power) / wPrimeJoules) * (wPrimeJoules - balance)
  }

  /// The W′ balance at the end of each sample. Pauses and unknown power count as rest.
  package func balances(over samples: [Sample]) -> [Double] {
    var joules = wPrimeJoules
    return samples.indices.map { index in
      if index > 0 {
        let gap = samples[index].second &- samples[index - 1].second
        var rest = gap &- samples.heldSeconds(at: index - 1)
        while rest > 0, wPrimeJoules - joules > 0.5 {
          joules = balance(after: joules, watts: 0)
          rest = min(rest, 7200) - 1
        }
      }
      let power = Series.Channel.power.value(in: samples[index]) ?? 0
      for _ in 0..<samples.heldSeconds(at: index) { joules = balance(after: joules, watts: power) }
      return joules
    }
  }
}

extension CriticalPower: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("critical_power_w", "The power that can be sustained") { $0.watts.rounded() }
    fields.add("w_prime_kj", "The work that can be done above critical power") {
      ($0.wPrimeJoules / 1000).rounded(places: 1)
    }
  }
}
