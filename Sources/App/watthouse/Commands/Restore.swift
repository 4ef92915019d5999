import WatthouseBasics
import WatthouseCommandTable
import WatthouseFileDecoding
import WatthouseStore

extension Command {
  static var restore: Command {
    Command(
      "restore", arguments: ["FILE"], summary: "Replace everything with a backup",
      details: "What was there before is kept as a backup in the data folder."
    ) { invocation in
      let (path, store) = (invocation.arguments[0], try Store(folder: invocation.dataFolder))
      do {
        let kept = try await store.restore(from: path)
        invocation.emit(["kept": kept], or: "Restored \(path). What was there before is in \(kept)")
      } catch StoreError.invalid(let cause) {
        throw FileError(cause, file: path)
      }
    }
  }
}
