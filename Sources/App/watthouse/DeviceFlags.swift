import FitnessDevices
import FitnessUnits
import WatthouseCommandTable

extension Flag {
  static let wheel = Flag(
    "wheel", "METRES", help: "The wheel's circumference, or a tyre such as 700x28 (default: 2.105)")
  static let curve = Flag(
    "curve", "CURVE",
    help: "Estimate a speed sensor's power: a trainer's name, or coefficients C0,C1,... for km/h")
}

/// What `--wheel` and `--curve` say.
struct DeviceFlags {
  private let circumference: Distance?
  private let curve: TrainerCurve?

  init(_ invocation: Invocation) throws(UsageError) {
    circumference = try invocation.string(.wheel).map(Self.wheel)
    curve = try invocation.string(.curve).map(Self.curve)
  }

  /// These commands show what is measured, so they estimate power only on request, or as a capture
  /// did when it was recorded.
  func applied(to base: DeviceSettings?, keepingCurve: Bool = false) -> DeviceSettings {
    var settings = base ?? DeviceSettings()
    settings.wheelCircumference = circumference ?? settings.wheelCircumference
    settings.trainerCurve = curve ?? (keepingCurve ? base?.trainerCurve : nil)
    return settings
  }

  private static func wheel(_ text: String) throws(UsageError) -> Distance {
    if let metres = Double(text), DeviceSettings.wheelRange.contains(metres) {
      return Distance(metres: metres)
    }
    if let tyre = Distance(tyre: text) { return tyre }
    let tyres = Distance.tyres.map(\.name).joined(separator: ", ")
    throw UsageError("--wheel takes metres, such as 2.105, or one of \(tyres); not \"\(text)\"")
  }

  private static func curve(_ text: String) throws(UsageError) -> TrainerCurve {
    if let named = TrainerCurve.named.first(where: { $0.id == text }) { return named.curve }
    let parts = text.filter { $0 != " " }.split(separator: ",", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Double($0) }.filter(\.isFinite)
    guard numbers.count == parts.count, numbers.count <= TrainerCurve.mostCoefficients else {
      let names = TrainerCurve.named.map(\.id).joined(separator: ", ")
      throw UsageError(
        "--curve takes \(names), or up to \(TrainerCurve.mostCoefficients) numbers such as "
          + "0,3.26,0,0.0046; not \"\(text)\"")
    }
    return TrainerCurve(coefficients: numbers)
  }
}
