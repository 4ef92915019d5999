import FitnessUnits

/// What a device cannot know for itself.
///
/// As JSON with snake-case keys it is `wheel_m`, `curve_coefficients`, `doubles_power`, `rider_kg`,
/// `bike_kg` and `headwind_mps`. A missing key keeps its default, and an empty list stands for no
/// curve. A ``FitnessDevice`` brings a number that is out of range into it.
public struct DeviceSettings: Hashable, Sendable {
  /// The wheel circumferences that are taken, in metres.
  package static let wheelRange = 0.1...5.0
  private static let riderRange = 1.0...500.0
  private static let bikeRange = 0.0...100.0
  private static let windRange = -30.0...30.0

  /// The distance that one turn of the wheel covers. The default suits a 700×25 tyre.
  public var wheelCircumference = Distance(metres: 2.105)
  /// Estimates the power of a device that measures only speed. With `nil`, it has no power.
  public var trainerCurve: TrainerCurve? = .kineticRoadMachine
  /// Whether a power meter reports one leg's power, which is then doubled.
  public var doublesPower = false
  /// The rider's mass, for trainers that simulate slopes with it.
  public var riderMass = Mass(kilograms: 75)
  /// The bike's mass, for the same.
  public var bikeMass = Mass(kilograms: 9)
  /// The wind against the rider while the target is a slope, up to 30 m/s. A tailwind is negative.
  public var headwind = Speed(metresPerSecond: 0)

  /// The defaults.
  public init() {}

  /// With each number in its range. Not-a-number, which never equals itself, becomes the default.
  var bounded: Self {
    var copy = self
    func bound(_ number: WritableKeyPath<Self, Double>, _ range: ClosedRange<Double>) {
      let value = self[keyPath: number]
      copy[keyPath: number] = value.isNaN ? Self()[keyPath: number] : value.clamped(to: range)
    }
    bound(\.wheelCircumference.metres, Self.wheelRange)
    bound(\.riderMass.kilograms, Self.riderRange)
    bound(\.bikeMass.kilograms, Self.bikeRange)
    bound(\.headwind.metresPerSecond, Self.windRange)
    return copy
  }

  /// Only the settings that a trainer is told when control is taken.
  var forHandshake: Self {
    var part = Self()
    part.wheelCircumference = wheelCircumference
    (part.riderMass, part.bikeMass) = (riderMass, bikeMass)
    return part
  }
}

extension DeviceSettings: Codable {
  private enum CodingKeys: CodingKey {
    case wheelM, curveCoefficients, doublesPower, riderKg, bikeKg, headwindMps
  }

  /// Reads settings, and refuses numbers that no bike has.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    func refusal(_ key: CodingKeys, _ reason: String) -> DecodingError {
      .dataCorruptedError(forKey: key, in: values, debugDescription: reason)
    }
    func read(_ number: inout Double, _ key: CodingKeys, in range: ClosedRange<Double>) throws {
      number = try values.decodeIfPresent(Double.self, forKey: key) ?? number
      guard range.contains(number) else {
        throw refusal(key, "it must be from \(range.lowerBound) to \(range.upperBound)")
      }
    }

    self.init()
    try read(&wheelCircumference.metres, .wheelM, in: Self.wheelRange)
    try read(&riderMass.kilograms, .riderKg, in: Self.riderRange)
    try read(&bikeMass.kilograms, .bikeKg, in: Self.bikeRange)
    try read(&headwind.metresPerSecond, .headwindMps, in: Self.windRange)
    doublesPower = try values.decodeIfPresent(Bool.self, forKey: .doublesPower) ?? false
    if let coefficients = try values.decodeIfPresent([Double].self, forKey: .curveCoefficients) {
      guard coefficients.count <= TrainerCurve.mostCoefficients else {
        throw refusal(.curveCoefficients, "it takes at most \(TrainerCurve.mostCoefficients)")
      }
      trainerCurve = coefficients.isEmpty ? nil : TrainerCurve(coefficients: coefficients)
    }
  }

  /// Writes every setting, except a wind of 0.
  public func encode(to encoder: any Encoder) throws {
    var values = encoder.container(keyedBy: CodingKeys.self)
    try values.encode(wheelCircumference.metres, forKey: .wheelM)
    try values.encode(trainerCurve?.coefficients ?? [], forKey: .curveCoefficients)
    try values.encode(doublesPower, forKey: .doublesPower)
    try values.encode(riderMass.kilograms, forKey: .riderKg)
    try values.encode(bikeMass.kilograms, forKey: .bikeKg)
    if headwind.metresPerSecond != 0 {
      try values.encode(headwind.metresPerSecond, forKey: .headwindMps)
    }
  }
}
