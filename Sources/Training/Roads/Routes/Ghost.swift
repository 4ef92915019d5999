import Training
import WatthouseBasics

/// An earlier ride of a route, to race against.
package struct Ghost: Sendable {
  /// The distance at each second of riding, from the start at second 0.
  private let distances: [Double]

  /// Takes a ride's samples, of which a pause has none.
  package init(_ samples: [Sample]) {
    var distances = [0.0]
    for sample in samples {
      distances.append(max(sample.distanceMetres ?? 0, distances[distances.count - 1]))
    }
    self.distances = distances
  }

  func metres(after seconds: Double) -> Double { distances.interpolated(at: seconds) }
  func seconds(to metres: Double) -> Double { distances.fractionalIndex(of: metres) }
}

extension Ghost {
  struct Status: JSONObject {
    let metres: Double
    let gapSeconds: Double

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("distance_m", "Where it is now") { $0.metres.rounded(places: 1) }
      fields.add("gap_s", "How far the rider is behind it") { $0.gapSeconds.rounded(places: 1) }
    }
  }
}
