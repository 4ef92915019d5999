import WatthouseSystemCalls

extension Store {
  /// Throws if writing to `path` would replace a file that this data folder, or another, depends on.
  package static func checkOutput(_ path: String, dataFolder: String) throws(StoreError) {
    let parts = (Files.realPath(path) ?? path).split(
      separator: "/", omittingEmptySubsequences: false)
    let name = parts.last ?? ""
    let parent = parts.count > 1 ? parts.dropLast().joined(separator: "/") + "/" : "./"
    func isDataFolder(_ folder: String) -> Bool {
      Files.isSame(folder, dataFolder) || Files.status(folder + "watthouse.lock") != nil
    }
    let isOwnName =
      ownNames.contains(String(name)) || (name.hasPrefix("intervals-") && name.hasSuffix(".key"))
    let isInOwnFolder =
      isDataFolder(parent + "../")
      && ["captures", "rescue"].contains { Files.isSame(parent, parent + "../" + $0) }
    // A hard link has a name of its own.
    let isLinked = ownNames.contains { Files.isSame(path, dataFolder + "/" + $0) }
    if isLinked || isInOwnFolder || (isOwnName && isDataFolder(parent)) {
      throw .invalid("\(path) is one of the data folder's own files: name another file")
    }
  }

  private static let ownNames =
    ["", "-wal", "-shm", "-journal", ".partial"].map { "watthouse.sqlite" + $0 }
    + ["watthouse.lock", "token", "address", "captures", "rescue"]
}
