import FIT
import Training
import WatthouseFileDecoding

/// A kind of workout file. The raw value is its extension.
package enum WorkoutFormat: String, CaseIterable, Sendable {
  case zwo, erg, mrc, fit
  case text = "txt"

  /// Ten thousand steps of ZWO, each with a cue, take a quarter of this.
  package static let maximumBytes = 8 << 20

  package init?(fileExtension: String) { self.init(rawValue: fileExtension.lowercased()) }

  /// Judges a file by how it starts and then by its name. `nil` means that it is no workout.
  package init?(recognising bytes: [UInt8], name: String) {
    let head = Array(bytes.prefix(1 << 16))
    let named = Self(fileExtension: FileName(name).extension)
    if FITFile.isFIT(head) {
      let type = try? FITFile(bytes: Array(head.prefix(2048))).messages(.fileID).first?[
        FITFileID.type]
      guard type == FITWorkoutFile.fileType else { return nil }
      self = .fit
    } else if let root = XMLReader.rootName(of: head) {
      guard root == ZWOFile.root else { return nil }
      self = .zwo
    } else {
      let lines = String(fileBytes: head).lines.map(\.trimmed)
      if lines.contains(where: ERGFile.isSection) {
        self = named == .mrc ? .mrc : .erg
      } else if lines.contains(where: { WorkoutText.isStep($0, evenIfFaulty: named == .text) }) {
        self = .text
      } else if let named, named != .fit, named != .text {
        self = named
      } else {
        return nil
      }
    }
  }

  /// What people call it.
  package var title: String { self == .text ? "Plain text" : rawValue.uppercased() }
}

extension Workout {
  /// Reads a file of any ``WorkoutFormat``. Errors name the file, and the line where there is one.
  ///
  /// - Parameter warn: Hears of what the file asks for and a workout can't hold.
  package init(fileBytes bytes: [UInt8], name: String, warn: (String) -> Void = { _ in })
    throws(FileError)
  {
    let file = FileName(name)
    do {
      guard !bytes.isEmpty else { throw FileError("the file is empty") }
      guard bytes.count <= WorkoutFormat.maximumBytes else {
        throw FileError("it is larger than 8 MB, which no workout is")
      }
      let named = WorkoutFormat(fileExtension: file.extension)
      switch WorkoutFormat(recognising: bytes, name: name) ?? (named == .text ? .text : nil) {
      case .zwo: self = try ZWOFile.read(bytes, warn: warn)
      case .erg, .mrc: self = try ERGFile.read(String(fileBytes: bytes), named: named, warn: warn)
      case .fit: self = try FITWorkoutFile.read(bytes, warn: warn)
      case .text:
        let text = try WorkoutText(String(fileBytes: bytes))
        text.warnings.forEach(warn)
        self = text.workout
      case nil where XMLReader.rootName(of: bytes) == "trainingcenterdatabase":
        throw FileError("it is TCX, from which workouts can't be read: export it as FIT or ZWO")
      case nil: throw FileError("it is not a workout: use ZWO, ERG, MRC, FIT or plain text")
      }
    } catch {
      throw FileError(error, file: name)
    }
    if self.name.isEmpty { self.name = file.stem.isEmpty ? "Workout" : file.stem }
  }

  /// The workout as a file, with a warning for each thing that the format cannot hold.
  ///
  /// - Parameter ftp: Converts between watts and percent, where the format has only one of them.
  package func file(as format: WorkoutFormat, ftp: Power?) -> (bytes: [UInt8], warnings: [String]) {
    let fitted = Fitting(self, to: format, ftp: ftp)
    let bytes =
      switch format {
      case .zwo: ZWOFile.write(self, steps: fitted.steps, ftp: fitted.ftp)
      case .erg, .mrc: Array(ERGFile.write(self, steps: fitted.steps, as: format).utf8)
      case .fit: FITWorkoutFile.write(self, steps: fitted.steps)
      case .text: Array(WorkoutText.write(self, withName: true).utf8)
      }
    return (bytes, fitted.warnings)
  }
}

extension Sport {
  /// Refuses a workout whose targets are the paces of legs or arms, which would be ridden as power.
  func checkRideable() throws(FileError) {
    guard ["running", "swimming", "walking", "hiking"].contains(rawValue) else { return }
    throw FileError("it is a \(rawValue) workout, whose targets are paces and not power")
  }
}
