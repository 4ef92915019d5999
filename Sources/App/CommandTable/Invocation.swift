/// The arguments and flags that a command was given. Their number has been checked.
package struct Invocation: Hashable, Sendable {
  package internal(set) var arguments: [String] = []
  var values: [String: [String]] = [:]

  package func has(_ flag: Flag) -> Bool { values[flag.name] != nil }
  package func string(_ flag: Flag) -> String? { values[flag.name]?.last }
  package func strings(_ flag: Flag) -> [String] { values[flag.name] ?? [] }

  package func number(_ flag: Flag, in range: ClosedRange<Double>) throws(UsageError) -> Double? {
    guard let text = string(flag) else { return nil }
    guard let number = Double(text), range.contains(number) else {
      let (low, high) = (Self.short(range.lowerBound), Self.short(range.upperBound))
      throw UsageError("--\(flag.name) takes a number from \(low) to \(high), not \"\(text)\"")
    }
    return number
  }

  /// A list with commas, such as `2,0,3`.
  package func integers(_ flag: Flag, in range: ClosedRange<Int>) throws(UsageError) -> [Int]? {
    guard let text = string(flag) else { return nil }
    let parts = text.split(separator: ",", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Int(String($0.filter { $0 != " " })) }.filter(range.contains)
    guard numbers.count == parts.count else {
      throw UsageError(
        "--\(flag.name) takes whole numbers from \(range.lowerBound) to \(range.upperBound), "
          + "with commas between them, not \"\(text)\"")
    }
    return numbers
  }

  private static func short(_ number: Double) -> String {
    Int(exactly: number)?.description ?? number.description
  }
}
