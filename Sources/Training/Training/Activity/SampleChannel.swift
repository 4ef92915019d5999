import FitnessUnits

/// One of the numbers of a ``Sample``. The table of them is in `Sample.swift`.
package struct SampleChannel: Sendable {
  /// Where a ride finds a value that it records as the device gives it.
  struct Origin: Sendable {
    /// The value comes from the device that is the source of this.
    let measure: Measure
    let value: @Sendable (Readings) -> Double?
  }

  /// Its name in JSON and CSV, which ends in its unit.
  package let key: String
  package let summary: String
  /// Its place in a stored sample. A released one never changes, and a new one takes the next.
  package let storedField: Int
  /// It is stored in whole steps, of which this many make a unit.
  package let storedSteps: Double
  /// Outside these, a value is a sensor's fault.
  package let limits: ClosedRange<Double>
  /// Its decimal places in a file.
  package let filePlaces: Int
  /// Its decimal places in an activity's chart, or `nil` if it is not charted.
  package let chartPlaces: Int?
  let origin: Origin?
  /// Loops over samples are hot, and an offset is much quicker than a key path.
  fileprivate let offset: Int

  init(
    _ key: String, _ summary: String, _ number: KeyPath<Sample.Numbers, Sample.Number>,
    storedField: Int, storedSteps: Double = 100,
    limits: ClosedRange<Double> = -.greatestFiniteMagnitude ... .greatestFiniteMagnitude,
    filePlaces: Int = 3, chartPlaces: Int? = nil, origin: Origin? = nil
  ) {
    guard let offset = MemoryLayout<Sample.Numbers>.offset(of: number) else {
      preconditionFailure("a channel must be a stored property")
    }
    self.key = key
    self.summary = summary
    self.storedField = storedField
    self.storedSteps = storedSteps
    self.limits = limits
    self.filePlaces = filePlaces
    self.chartPlaces = chartPlaces
    self.origin = origin
    self.offset = offset
  }

  /// Those that a ride records as the device gives them.
  static let direct = all.filter { $0.origin != nil }

  /// The sample's value, unless it is past the limits.
  package func value(in sample: borrowing Sample) -> Double? {
    if let value = sample[self], limits.contains(value) { value } else { nil }
  }

  /// Gives each index at which ``value(in:)`` has a value, with no copy of any sample.
  @inline(__always)
  func forEachValue(in samples: [Sample], at indices: Range<Int>, _ body: (Int, Double) -> Void) {
    precondition(indices.isEmpty || indices.lowerBound >= 0 && indices.upperBound <= samples.count)
    let (start, limits) = (MemoryLayout<Sample>.offset(of: \.numbers)! + offset, limits)
    samples.withUnsafeBytes { bytes in
      for index in indices {
        let value = bytes.load(
          fromByteOffset: start &+ index &* MemoryLayout<Sample>.stride, as: Double.self)
        if limits.contains(value) { body(index, value) }
      }
    }
  }
}

extension Sample {
  package subscript(channel: SampleChannel) -> Double? {
    get {
      withUnsafeBytes(of: numbers) { $0.load(fromByteOffset: channel.offset, as: Number.self) }
        .value
    }
    set {
      withUnsafeMutableBytes(of: &numbers) {
        $0.storeBytes(of: newValue ?? .nan, toByteOffset: channel.offset, as: Double.self)
      }
    }
  }
}
