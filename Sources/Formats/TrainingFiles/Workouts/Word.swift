import Training
import WatthouseFileDecoding

/// A word of a step in plain text, and what it can mean.
struct Word {
  /// As it was written.
  private(set) var text: String
  /// In lower case, with plain quotes and dashes and no spaces.
  private(set) var key: String

  private static let units: Set<String> = [
    "%", "w", "watts", "bpm", "rpm", "spm", "h", "m", "s", "min", "mins", "minutes", "sec", "secs",
    "seconds", "km", "mi", "mtr", "cal", "kcal",
  ]
  private static let plainForms: [Character: Character] = [
    "’": "'", "′": "'", "”": "\"", "“": "\"", "″": "\"", "–": "-", "—": "-", "−": "-",
  ]

  /// Splits a line, but keeps `90 rpm`, `50 - 70%` and `press lap` together.
  static func all(in line: Substring) -> [Word] {
    var words: [Word] = []
    let texts = line.split(whereSeparator: \.isWhitespace)
    for (text, next) in zip(texts, texts.dropFirst() + [""]) {
      var key = String(text.lowercased().map { plainForms[$0] ?? $0 })
      if key.count > 1, key.last == "," { key.removeLast() }
      if key.count > 1, key.first == "@" { key.removeFirst() }
      let last = words.last?.key ?? ""
      let followsNumber = last.last?.isNumber == true
      // In `5m - 90%` the dash only divides.
      let goesOn = ["w", "rpm", "spm", "bpm", "/500m"].contains {
        last.hasSuffix($0) && last.first?.isNumber == true && next.lowercased().hasSuffix($0)
          && next.first?.isNumber == true
      }
      let isRange =
        (key == "-" && (followsNumber || last.last == "%" || goesOn))
        || (last.count > 1 && last.last == "-"
          && (key.first?.isNumber == true || (key.first == "z" && last.first == "z")))
      let isPhrase = ["press lap", "free ride"].contains(last + " " + key)
      if isRange || isPhrase || (followsNumber && (units.contains(key) || key == "x" || key == "×"))
      {
        words[words.count - 1].text += " " + text
        words[words.count - 1].key += key
      } else {
        words.append(Word(text: String(text), key: key))
      }
    }
    return words
  }

  /// Whether it is like `3x` or `x3`, or, if a length may follow, like `3x1m`.
  func isRepeat(orWithLength: Bool) -> Bool {
    let parts = key.replacing("×", with: "x").split(
      separator: "x", omittingEmptySubsequences: false)
    guard parts.count == 2 else { return false }
    let hasLength = orWithLength && parts[1].first?.isNumber == true
    return Int(parts[0]) != nil
      ? parts[1].isEmpty || hasLength : parts[0].isEmpty && Int(parts[1]) != nil
  }

  func number(before unit: String) -> Double? {
    key.hasSuffix(unit) ? Double(lenient: key.dropLast(unit.count)) : nil
  }

  /// The ends of `90-100rpm` or `95%-105%`, or one value twice.
  func range(before unit: String) -> (Double, Double)? {
    guard key.hasSuffix(unit) else { return nil }
    return Self.ends(of: key.dropLast(unit.count)) {
      Double(lenient: $0.hasSuffix(unit) ? $0.dropLast(unit.count) : $0)
    }
  }

  var length: Workout.Step.Length? {
    for (unit, metres) in [("mtr", 1), ("km", 1000), ("k", 1000), ("mi", 1609.344)] {
      if let amount = number(before: unit) { return .distance(metres: amount * metres) }
    }
    if let amount = number(before: "kcal") ?? number(before: "cal") {
      return .energy(kilocalories: amount)
    }
    return (Self.clockSeconds(key[...]) ?? spelledSeconds).map { .time(seconds: $0) }
  }

  /// Whether it is a length that is also a common word in a cue.
  var couldBeCue: Bool { key.hasSuffix("k") || key.hasSuffix("cal") }

  /// `1h2m30s`, `1m30` or `1'30"`. A last number with no unit is in the next smaller one.
  private var spelledSeconds: Double? {
    var (rest, total, last) = (key[...], 0.0, Double.infinity)
    while !rest.isEmpty {
      let digits = rest.prefix { $0.isNumber || $0 == "." || $0 == "," }
      let unit = rest.dropFirst(digits.count).prefix { !$0.isNumber }
      rest = rest.dropFirst(digits.count + unit.count)
      let scale: Double? =
        switch unit {
        case "h", "hr", "hrs": 3600
        case "m", "min", "mins", "minutes", "'": 60
        case "s", "sec", "secs", "seconds", "\"", "''": 1
        case "" where last == 3600 || last == 60: last / 60
        default: nil
        }
      guard let scale, scale < last, let amount = Double(lenient: digits) else { return nil }
      (total, last) = (total + amount * scale, scale)
    }
    return last.isFinite ? total.rounded(places: 3) : nil
  }

  /// The power, heart rate or pace that it gives, with the word after it to tell which.
  func target(followedBy next: String, isRamp: Bool) throws(FileError) -> Workout.Target? {
    func target(_ ends: (Double, Double), _ unit: Workout.Target.Unit, per: Double = 1)
      -> Workout.Target
    {
      let (first, second) = (ends.0 / per, ends.1 / per)
      return isRamp ? .init(first, to: second, unit) : .init(between: first, and: second, unit)
    }
    let zones = Self.ends(of: key[...]) { $0.first == "z" ? Double(lenient: $0.dropFirst()) : nil }
    let percents = range(before: "%")
    if key.hasPrefix("cz"), key.last?.isNumber == true {
      throw FileError("\(text) is a zone of the author's own: write it as a percentage or watts")
    } else if percents != nil || zones != nil, next == "mmp" || next == "pace" {
      throw FileError("\(text) needs the author's own \(next): write it as a percentage or watts")
    } else if let percents {
      let unit: Workout.Target.Unit =
        next == "hr" ? .maximumHeartRate : next == "lthr" ? .thresholdHeartRate : .ftp
      return target(percents, unit, per: 100)
    } else if let zones {
      let isPulse = next == "hr" || next == "lthr"
      // intervals.icu divides the top heart rate zone in three.
      func zone(_ number: Int) -> Workout.Target? {
        isPulse ? .heartRateZone(number == 6 || number == 7 ? 5 : number) : .powerZone(number)
      }
      guard let first = zone(Int(saturating: zones.0)), let last = zone(Int(saturating: zones.1))
      else { throw FileError("\(text) is no zone: they run from Z1 to Z7") }
      return first == last ? first : target((first.low, last.high), first.unit)
    } else if let watts = range(before: "w") ?? range(before: "watts") {
      return target(watts, .watts)
    } else if let beats = range(before: "bpm") {
      return target(beats, .beatsPerMinute)
    }
    if let offsets = twoKOffsets(followedBy: next) { return target(offsets, .twoKOffset) }
    if key.hasSuffix("/1000m"),
      let paces = Self.ends(of: key.replacing("/1000m", with: "")[...], Self.clockSeconds)
    {
      return target(paces, .bikeErgPace)
    }
    for (unit, metres) in [("/500m", 500.0), ("/km", 1000), ("/mi", 1609.344), ("", 500)] {
      guard key.hasSuffix(unit), !unit.isEmpty || next == "pace" else { continue }
      let paces = Self.ends(
        of: key.replacing(unit.isEmpty ? "/" : unit, with: "")[...], Self.clockSeconds)
      if let paces { return target(paces, .pace, per: metres / 500) }
    }
    return nil
  }

  /// `2k+5`, `2k-2`, `2k+5-2k+8` or `2k pace`.
  private func twoKOffsets(followedBy next: String) -> (Double, Double)? {
    guard key.hasPrefix("2k"), key != "2k" || next == "pace" else { return nil }
    let parts = key.dropFirst(2).split(separator: "-2k", omittingEmptySubsequences: false)
    let offsets = parts.compactMap { part -> Double? in
      guard let sign = part.first else { return 0 }
      guard sign == "+" || sign == "-", part.dropFirst().first?.isNumber == true else { return nil }
      return Double(lenient: part.dropFirst()).map { sign == "-" ? -$0 : $0 }
    }
    guard parts.count <= 2, offsets.count == parts.count, let first = offsets.first else {
      return nil
    }
    return (first, offsets[offsets.count - 1])
  }

  private static func ends(of text: Substring, _ read: (Substring) -> Double?) -> (Double, Double)?
  {
    let parts = text.split(separator: "-", omittingEmptySubsequences: false)
    guard parts.count <= 2, let first = read(parts[0]), let last = read(parts[parts.count - 1])
    else { return nil }
    return (first, last)
  }

  /// `1:55.5` or `1:00:00`.
  private static func clockSeconds(_ text: Substring) -> Double? {
    let parts = text.split(separator: ":", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { Double(lenient: $0) }
    guard (2...3).contains(parts.count), numbers.count == parts.count else { return nil }
    return numbers.reduce(0) { $0 * 60 + $1 }
  }
}
