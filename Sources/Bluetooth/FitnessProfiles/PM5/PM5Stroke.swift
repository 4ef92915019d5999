import BLECore

extension PM5 {
  /// Record `35`, sent at the end of the drive and again at the end of the recovery.
  public struct Stroke: DataConvertible, PM5Layout, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The distance.
    public var distanceDecimetres: UInt32 = 0
    /// The length of the drive.
    public var driveCentimetres: UInt8 = 0
    /// The time of the drive.
    public var driveCentiseconds: UInt8 = 0
    /// The time of the recovery.
    public var recoveryCentiseconds: UInt16 = 0
    /// The distance that the stroke covered.
    public var strokeCentimetres: UInt16 = 0
    /// The greatest force.
    public var peakForceTenthsPound: UInt16 = 0
    /// The mean force.
    public var averageForceTenthsPound: UInt16 = 0
    /// The work of the stroke, unless multiplexed.
    public var workDecijoules: UInt16?
    /// The strokes so far.
    public var strokeCount: UInt16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&distanceDecimetres, "distance", bits: 24)
      try coder.field(&driveCentimetres, "drive length")
      try coder.field(&driveCentiseconds, "drive time")
      try coder.field(&recoveryCentiseconds, "recovery time")
      try coder.field(&strokeCentimetres, "stroke distance")
      try coder.field(&peakForceTenthsPound, "peak force")
      try coder.field(&averageForceTenthsPound, "average force")
      if !multiplexed { try coder.present(&workDecijoules, "work") }
      try coder.field(&strokeCount, "stroke count")
    }
  }

  /// Record `36`, sent once a stroke.
  public struct AdditionalStroke: DataConvertible, PM5Layout, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The power of the stroke.
    public var powerWatts: UInt16 = 0
    /// The rate at which energy is spent.
    public var kilocaloriesPerHour: UInt16 = 0
    /// The strokes so far.
    public var strokeCount: UInt16 = 0
    /// The time that the workout would take at this pace.
    public var projectedSeconds: UInt32 = 0
    /// The distance that the workout would cover at this pace.
    public var projectedMetres: UInt32 = 0
    /// The work of the stroke, when multiplexed.
    public var workDecijoules: UInt16?

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&powerWatts, "power")
      try coder.field(&kilocaloriesPerHour, "energy an hour")
      try coder.field(&strokeCount, "stroke count")
      try coder.field(&projectedSeconds, "projected time", bits: 24)
      try coder.field(&projectedMetres, "projected distance", bits: 24)
      if multiplexed { try coder.trailing(&workDecijoules, "work") }
    }
  }

  /// Record `3d`: one of the packets that together hold a stroke's force curve.
  public struct ForceCurvePart: DataConvertible, FieldGroup, Hashable, Sendable {
    /// The number of packets in this curve, up to 15.
    public var partCount: UInt8 = 1
    /// This packet's place among them, from 0.
    public var index: UInt8 = 0
    /// The forces, in order of time: up to 15.
    public var forcesPounds: [UInt16] = []

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      var count = UInt8(min(forcesPounds.count, 15))
      try coder.field(&count, "point count", bits: 4)
      try coder.field(&partCount, "packet count", bits: 4)
      try coder.field(&index, "sequence number")
      for point in 0..<Int(count) {
        if point == forcesPounds.count { forcesPounds.append(0) }
        try coder.field(&forcesPounds[point], "force")
      }
    }
  }

  /// Joins the parts of force curves.
  public struct ForceCurveAssembler: Sendable {
    private var forces: [UInt16] = []
    private var nextIndex: UInt8 = 0

    /// Starts with no parts.
    public init() {}

    /// Returns a curve, in pounds, when its last part comes. A curve that lacks a part is dropped.
    public mutating func add(_ part: ForceCurvePart) -> [UInt16]? {
      if part.index == 0 { self = Self() }
      guard part.index == nextIndex, part.index < part.partCount else { return nil }
      forces += part.forcesPounds
      nextIndex += 1
      return nextIndex == part.partCount ? forces : nil
    }
  }
}

extension Characteristic<PM5.Stroke> {
  /// The lengths, times and forces of each stroke.
  public static var pm5Stroke: Self { Self(.pm5(0x35), .notify) }
}

extension Characteristic<PM5.AdditionalStroke> {
  /// The power of each stroke.
  public static var pm5AdditionalStroke: Self { Self(.pm5(0x36), .notify) }
}

extension Characteristic<PM5.ForceCurvePart> {
  /// Each stroke's force curve, in parts.
  public static var pm5ForceCurve: Self { Self(.pm5(0x3D), .notify) }
}
