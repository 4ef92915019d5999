/// A measured amount that carries its unit in its type.
public protocol Quantity: Hashable, Comparable, Codable, Sendable {
  /// The amount, in the unit that the type's initialiser names.
  var magnitude: Double { get }
}

extension Quantity {
  /// Orders quantities by their amounts.
  public static func < (left: Self, right: Self) -> Bool { left.magnitude < right.magnitude }
}

/// Mechanical power.
public struct Power: Quantity {
  /// The amount in watts.
  public var watts: Double
  public var magnitude: Double { watts }

  /// Takes the amount in watts.
  public init(watts: Double) { self.watts = watts }
}

/// Speed along the road or through the water.
public struct Speed: Quantity {
  /// The amount in metres a second.
  public var metresPerSecond: Double
  public var magnitude: Double { metresPerSecond }

  /// Takes the amount in metres a second.
  public init(metresPerSecond: Double) { self.metresPerSecond = metresPerSecond }
}

/// A length.
public struct Distance: Quantity {
  /// The amount in metres.
  public var metres: Double
  public var magnitude: Double { metres }

  /// Takes the amount in metres.
  public init(metres: Double) { self.metres = metres }
}

/// Turns of the crank, or strokes, in a minute.
public struct Cadence: Quantity {
  /// The amount in turns or strokes a minute.
  public var perMinute: Double
  public var magnitude: Double { perMinute }

  /// Takes the amount in turns or strokes a minute.
  public init(perMinute: Double) { self.perMinute = perMinute }
}

/// A pulse.
public struct HeartRate: Quantity {
  /// The amount in beats a minute.
  public var beatsPerMinute: Double
  public var magnitude: Double { beatsPerMinute }

  /// Takes the amount in beats a minute.
  public init(beatsPerMinute: Double) { self.beatsPerMinute = beatsPerMinute }
}

/// The mass of a rider or a bike.
public struct Mass: Quantity {
  /// The amount in kilograms.
  public var kilograms: Double
  public var magnitude: Double { kilograms }

  /// Takes the amount in kilograms.
  public init(kilograms: Double) { self.kilograms = kilograms }
}

/// A slope: 100 × rise / horizontal distance. Downhill is negative.
public struct Grade: Quantity {
  /// The amount in percent.
  public var percent: Double
  public var magnitude: Double { percent }

  /// Takes the amount in percent.
  public init(percent: Double) { self.percent = percent }
}
