import Training
import WatthouseBasics
import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls

extension Command {
  static var backup: Command {
    Command(
      "backup", arguments: ["[FILE]"], summary: "Copy everything into one file",
      details: "It is safe during a ride. FILE may be a folder; the default is the current one."
    ) { invocation in
      var path = invocation.arguments.first ?? "."
      if Files.status(path)?.isFolder == true {
        path += "/watthouse-backup-\(CalendarDay.today).sqlite"
      }
      let store = try invocation.openSoundStore()
      try invocation.checkOutput(path)
      try await store.backUp(to: path)
      invocation.emit(["file": path], or: "Wrote \(path)")
    }
  }
}
