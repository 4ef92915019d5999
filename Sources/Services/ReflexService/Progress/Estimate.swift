import WatthouseBasics

/// A figure with its 95% confidence interval.
struct Estimate: JSONObject {
  let value: Double
  /// Half the interval's width.
  let margin: Double

  /// `freedom` is at least 3.
  init(_ value: Double, standardError: Double, freedom: Int) {
    self.value = value
    // A series for Student's t, which is within 1% from 3 degrees of freedom on.
    let inverse = 1 / Double(freedom)
    margin = standardError * (1.96 + inverse * (2.37 + inverse * (2.82 + inverse * 3.2)))
  }

  /// How much higher the mean of one sample is than that of another. Each needs five values.
  init?(_ one: [Double], minus other: [Double]) {
    let count = min(one.count, other.count)
    guard count >= 5, let high = one.average, let low = other.average else { return nil }
    func varianceOfMean(_ values: [Double], _ mean: Double) -> Double {
      values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) }
        / Double(values.count * (values.count - 1))
    }
    let variance = varianceOfMean(one, high) + varianceOfMean(other, low)
    self.init(high - low, standardError: variance.squareRoot(), freedom: count - 1)
  }

  /// Whether it is too large to be chance, and large enough to matter.
  func isClear(atLeast smallest: Double) -> Bool { abs(value) > margin && abs(value) >= smallest }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("value", "The best estimate") { $0.value.rounded(places: 1) }
    fields.add("margin", "Its 95% interval reaches this far each way") {
      $0.margin.rounded(places: 1)
    }
  }
}

extension [Double] {
  var average: Double? { isEmpty ? nil : reduce(0, +) / Double(count) }
}
