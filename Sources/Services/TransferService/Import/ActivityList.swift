import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseTrainingFiles

/// The table in a Strava export that names its activities, which the files themselves mostly don't.
/// An archive that Watthouse exports has one too.
struct ActivityList: Sendable {
  struct Entry: Sendable {
    let name: String?
    let sport: Sport?
    let isVirtual: Bool

    func apply(to activity: inout Activity) {
      activity.name = name ?? activity.name
      if activity.sport == .generic, let sport { activity.sport = sport }
      if isVirtual { activity.setting = .virtual }
    }
  }

  static let fileName = "activities.csv"
  static let folder = "activities"
  static let columns = [
    "Activity ID", "Activity Date", "Activity Name", "Activity Type", "Activity Description",
    "Filename",
  ]

  /// By the file's path within the folder or archive.
  private(set) var entries: [String: Entry] = [:]

  /// Strava translates the headings and adds columns, but the first four keep their places.
  mutating func read(_ bytes: [UInt8], at path: String) {
    let prefix = path.dropLast(Self.fileName.count)
    CSV.forEachRow(in: bytes) { row in
      guard entries.count < ZipArchive.mostEntries,
        let file = row.dropFirst(4).last(where: { $0.hasPrefix(Self.folder + "/") })
      else {
        return
      }
      entries[prefix + file] = Entry(
        name: row[2].asTitle, sport: Sport(label: row[3]),
        isVirtual: row[3].lowercased().contains("virtual"))
    }
  }
}
