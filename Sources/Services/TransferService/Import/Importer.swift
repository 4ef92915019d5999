import Training
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseRoadService
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles
import WatthouseWorkoutService

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Adds files, folders and archives to the history and the libraries, a file at a time.
///
/// A bad file is reported and the rest go on. Only a fault of the store, such as a full disk, or
/// cancelling the task stops it. What was stored by then stays, and importing again adds the rest.
package struct Importer {
  /// Hears of each item, and with `nil`, of a file that gave none.
  package typealias Observer = @Sendable (ImportItem?, ImportReport) -> Void

  private enum Opened: Sendable {
    case container([ImportSource])
    case file(TrainingFile, bytes: [UInt8])
    case streets(path: String, ScratchFile)
    case list(ExportContents)
  }

  package private(set) var report = ImportReport()
  /// It can be passed from one import to the next, for an export that comes a file at a time.
  var listedFiles = ListedFiles()
  private let store: Store
  private let athleteId: Int
  private let observer: Observer
  /// Links can lead to a folder again.
  private var visitedFolders: Set<String> = []

  package init(store: Store, athleteId: Int, observer: @escaping Observer = { _, _ in }) {
    self.store = store
    self.athleteId = athleteId
    self.observer = observer
  }

  /// Imports these paths. `name` is what messages call each, and tells its extension.
  package mutating func add(
    _ files: [(path: String, name: String)], skippingUnrelated: Bool = false
  ) async throws {
    let hold = try store.holdForImport(athleteId: athleteId)
    defer { hold.release() }
    ScratchFile.sweep(store.path)
    let named = files.map { ImportSource(path: $0.path, label: $0.name) }
    var pending = Array(named.withListsFirst.reversed())
    report.total += pending.count
    while let source = pending.popLast() {
      try Task.checkCancellation()
      do {
        if let children = try await take(source) {
          pending += children.withListsFirst.reversed()
          report.total += children.count - 1
          continue
        }
      } catch is UnrelatedFile where skippingUnrelated || !source.isNamed {
        report.ignored += 1
      } catch {
        try note(error, in: source)
      }
      report.done += 1
      observer(nil, report)
    }
  }

  /// Stores what a file holds, or returns what is in a folder or an archive.
  private mutating func take(_ source: ImportSource) async throws -> [ImportSource]? {
    if let folder = source.folder {
      let real = URL(fileURLWithPath: folder).resolvingSymlinksInPath().path
      guard visitedFolders.insert(real).inserted else { return [] }
    }
    let (scratchFolder, details) = (store.path, listedFiles[source.label])
    let opened = try await offload {
      try Self.open(source, isListed: details != nil, scratchFolder: scratchFolder)
    }
    switch opened {
    case .list(let contents):
      try await keep(contents, from: source)
    case .container(let children):
      return children
    case .file(let file, let bytes):
      try await keep(file, bytes: bytes, as: details ?? ActivityDetails(), from: source)
    case .streets(let path, let scratch):
      defer { withExtendedLifetime(scratch) {} }
      let name = Files.name(of: source.label)
      let city = try await RoadLibrary(store).addCity(path: path, name: name)
      let outcome = ImportItem.Outcome.stored(
        .init(kind: .streets, id: .number(city.id), name: name, isNew: city.isNew))
      note(ImportItem(file: source.label, outcome: outcome))
    }
    return nil
  }

  private static func open(_ source: ImportSource, isListed: Bool, scratchFolder: String) throws
    -> Opened
  {
    if let folder = source.folder { return .container(try source.children(ofFolder: folder)) }
    if ExportContents.isList(source.label) {
      let bytes = try source.bytes(limit: ExportContents.largestFile)
      return .list(try ExportContents(bytes: bytes, name: source.label))
    }
    let (start, name) = (try source.start(), Files.name(of: source.label))
    switch FileFormat(start: start, name: name) {
    case .zip:
      return .container(try source.childrenOfArchive(scratchFolder: scratchFolder))
    case .streets:
      let scratch = ScratchFile(in: scratchFolder)
      return .streets(path: try source.path(using: scratch), scratch)
    case nil:
      throw TrainingFile.refusal(of: start, name: name)
    default:
      let bytes = start.count < FileFormat.sniffedLength ? start : try source.bytes()
      let isRecorded = isListed || source.isAmongRecordings
      let file = try TrainingFile(bytes: bytes, name: name, isRecorded: isRecorded) {
        try source.unpackingLimit?.spend($0)
      }
      return .file(file, bytes: bytes)
    }
  }

  private mutating func keep(
    _ file: TrainingFile, bytes: [UInt8], as details: ActivityDetails, from source: ImportSource
  )
    async throws
  {
    func note(_ outcome: ImportItem.Outcome) {
      self.note(ImportItem(file: source.label, outcome: outcome, warnings: file.warnings))
    }
    switch file.content {
    case .workout(let workout):
      let (id, isNew) = try await WorkoutLibrary(store).add(workout, folder: source.libraryFolder)
      note(.stored(.init(kind: .workout, id: .text(id), name: workout.name, isNew: isNew)))
    case .route(let track):
      let (id, isNew) = try await RoadLibrary(store).add(track)
      note(.stored(.init(kind: .route, id: .number(id), name: track.name, isNew: isNew)))
    case .activities(let activities):
      for (index, activity) in details.pick(from: activities).enumerated() {
        // A file of many activities is kept once.
        let original =
          index == 0 ? OriginalFile(name: Files.name(of: source.label), bytes: bytes) : nil
        try await keep(
          activity, as: details, original: original, warnings: file.warnings, from: source)
      }
    }
  }

  /// Keeps what a list says about the files to come, and stores what only the list has.
  private mutating func keep(_ contents: ExportContents, from source: ImportSource) async throws {
    listedFiles.add(contents)
    report.listed = max(report.listed, contents.files.count)
    note(ImportItem(file: source.label, outcome: .list, warnings: contents.warnings))
    if let manifest = contents.manifest {
      do {
        let entries = try await store.write { [athleteId] in
          try manifest.fillIn(importerId: athleteId, in: $0)
        }
        report.add(entries)
      } catch {
        try note(error, in: source)
      }
    }
    for details in contents.withoutFiles {
      try Task.checkCancellation()
      guard let activity = details.activityWithoutFile else { continue }
      do {
        try await keep(activity, as: details, original: nil, warnings: [], from: source)
      } catch {
        try note(error, in: source, about: details.name)
      }
    }
  }

  private mutating func keep(
    _ recorded: Activity, as details: ActivityDetails, original: OriginalFile?, warnings: [String],
    from source: ImportSource
  ) async throws {
    let (id, isNew) = try await store.add(
      recorded, as: details, athleteId: athleteId, original: original)
    let activity = details.applied(to: recorded)
    let stored = ImportItem.Stored(
      kind: .activity, id: .text(id), name: activity.name, isNew: isNew)
    let doubt = details.warning(about: activity).map { [$0] } ?? []
    note(ImportItem(file: source.label, outcome: .stored(stored), warnings: warnings + doubt))
  }

  /// Reports a failure, or throws it if every other file would meet it too.
  private mutating func note(_ error: any Error, in source: ImportSource, about name: String? = nil)
    throws
  {
    if error is CancellationError || (error as? StoreError)?.stopsEverything == true { throw error }
    var failure = (error as? UnrelatedFile).map { FileError($0.cause) } ?? FileError(error)
    failure.file = source.label
    if let name { failure.cause = "\"\(name)\": \(failure.cause)" }
    note(ImportItem(file: source.label, outcome: .failed("\(failure)")))
  }

  private mutating func note(_ item: ImportItem) {
    report.add(item)
    observer(item, report)
  }
}

extension [ImportSource] {
  /// An export's lists say what the other files are.
  fileprivate var withListsFirst: Self {
    filter { ExportContents.isList($0.label) } + filter { !ExportContents.isList($0.label) }
  }
}

extension StoreError {
  fileprivate var stopsEverything: Bool {
    switch self {
    case .invalid, .conflict, .notFound: false
    default: true
    }
  }
}
