// Writes a minute's indoor ride as a FIT file, and reads it back. Give a path to read that file instead.
import FIT

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

func indoorRide(start: Int, seconds: Int) -> FITFile {
  let identity = FITMessage(.fileID) {
    $0[FITFileID.type] = 4  // An activity.
    $0[FITFileID.manufacturer] = 255
    $0[FITFileID.serialNumber] = 1
    $0[FITFileID.timeCreated] = start
  }
  let records = (0..<seconds).map { second in
    FITMessage(.record) {
      $0[.timestamp] = start + second
      $0[FITRecord.power] = 200
    }
  }
  let totals = [(FITMessage.Kind.lap, FITSummary.lap), (.session, .session)].map { kind, fields in
    FITMessage(kind) {
      $0[.timestamp] = start + seconds
      $0[fields.startTime] = start
      $0[fields.elapsedTime] = Double(seconds)
      $0[fields.timerTime] = Double(seconds)
      $0[fields.sport] = 2  // Cycling.
    }
  }
  let activity = FITMessage(.activity) {
    $0[.timestamp] = start + seconds
    $0[FITActivity.sessionCount] = 1
  }
  return FITFile(messages: [identity] + records + totals + [activity])
}

var url = FileManager.default.temporaryDirectory.appending(path: "example-ride.fit")
if let path = CommandLine.arguments.dropFirst().first {
  url = URL(filePath: path)
} else {
  try Data(indoorRide(start: 1_704_110_400, seconds: 60).bytes).write(to: url)
}

let file = try FITFile(data: Data(contentsOf: url))
let watts = file.messages(.record).compactMap { $0[FITRecord.power] }
for warning in file.warnings { print("Warning:", warning) }
print("\(url.path): \(watts.count) power readings, at most \(Int(watts.max() ?? 0)) W")
