import Training
import WatthouseRoads

extension Track {
  /// For each point, its step from the last in 10⁻⁷ degrees, then 0 for an unknown height, or 1 and
  /// the height in centimetres.
  var storedPoints: [UInt8] {
    var bytes: [UInt8] = []
    var (latitude, longitude) = (0, 0)
    for point in points where point.position.isValid {
      let north = Int(saturating: point.position.latitude * 1e7)
      let east = Int(saturating: point.position.longitude * 1e7)
      bytes.append(zigzag: north - latitude)
      bytes.append(zigzag: east - longitude)
      (latitude, longitude) = (north, east)
      let height = point.altitudeMetres.flatMap { Int32(exactly: ($0 * 100).rounded()) }
      bytes.append(height == nil ? 0 : 1)
      if let height { bytes.append(zigzag: Int(height)) }
    }
    return bytes
  }

  init(name: String, storedPoints: [UInt8]) throws {
    var reader = VarintReader(storedPoints)
    var (latitude, longitude) = (0.0, 0.0)
    var points: [Point] = []
    while !reader.isAtEnd {
      latitude += Double(try reader.signed())
      longitude += Double(try reader.signed())
      let height = try reader.unsigned() == 0 ? nil : Double(try reader.signed()) / 100
      let position = Position(latitude: latitude / 1e7, longitude: longitude / 1e7)
      points.append(Point(position: position, altitudeMetres: height))
    }
    self.init(name: name, points: points)
  }
}
