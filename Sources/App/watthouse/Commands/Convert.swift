import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseCommandTable
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseSystemCalls
import WatthouseTrainingFiles

extension Command {
  static var convert: Command {
    let ftpFlag = Flag(
      "ftp", "W", help: "The FTP for converting a workout between watts and percent")
    return Command(
      "convert", arguments: ["IN", "OUT"],
      summary: "Convert a file to the format of OUT's extension",
      details: """
        A workout becomes .zwo, .erg, .mrc, .fit or .txt. An activity or a route becomes .fit, .tcx, \
        .gpx or .csv. Add .gz to compress it. It warns of what the new format can't hold.
        """,
      flags: [ftpFlag]
    ) { invocation in
      let (input, output) = (invocation.arguments[0], invocation.arguments[1])
      let ftp = try invocation.number(ftpFlag, in: 20...2000).map(Power.init(watts:))
      guard !Files.isSame(input, output) else {
        throw UsageError("IN and OUT are the same file: name a new one")
      }
      switch try TrainingFile(path: input).content {
      case .workout(let workout):
        guard let format = WorkoutFormat(fileExtension: FileName(output).extension) else {
          throw UsageError(
            "\(input) is a workout, so OUT must end in .zwo, .erg, .mrc, .fit or .txt")
        }
        let file = workout.file(as: format, ftp: ftp)
        try invocation.save(file.bytes, to: output, warnings: file.warnings)
      case .route(let track):
        let format = try RideFormat(ofOutput: output)
        try invocation.save(format.write(track), to: output, warnings: format.warnings(for: track))
      case .activities(let activities):
        let format = try RideFormat(ofOutput: output)
        for (index, activity) in activities.enumerated() {
          let offset = activity.start.map(LocalTime.offset(at:)) ?? 0
          let path = activities.count == 1 ? output : numbered(output, index + 1)
          try invocation.save(
            format.write(activity, ftp: ftp, utcOffset: offset), to: path,
            warnings: format.warnings(for: activity))
        }
      }
    }
  }
}

/// `race.fit` becomes `race-2.fit`.
private func numbered(_ path: String, _ number: Int) -> String {
  let ending = 1 + FileName(path).extension.count + (path.lowercased().hasSuffix(".gz") ? 3 : 0)
  return "\(path.dropLast(ending))-\(number)\(path.suffix(ending))"
}

extension RideFormat {
  init(ofOutput path: String) throws(UsageError) {
    guard let format = RideFormat(rawValue: FileName(path).extension) else {
      throw UsageError("an activity or a route needs an OUT that ends in .fit, .tcx, .gpx or .csv")
    }
    self = format
  }
}

extension Invocation {
  /// Writes a command's output file, gzipped if its name says so, and reports it.
  func save(_ bytes: [UInt8], to path: String, warnings: [String] = []) throws {
    try checkOutput(path)
    let isPacked = path.lowercased().hasSuffix(".gz")
    try Files.write(isPacked ? Deflater.pack(bytes, as: .gzip) : bytes, to: path)
    warnings.forEach(Console.warn)
    emit(["file": path, "warnings": warnings.isEmpty ? nil : warnings], or: "Wrote \(path)")
  }
}
