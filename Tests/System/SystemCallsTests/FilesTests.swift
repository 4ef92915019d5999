import Glibc
import Testing
import WatthouseSystemCalls
import WatthouseTestSupport

private func permissions(_ path: String) -> mode_t {
  var info = stat()
  stat(path, &info)
  return info.st_mode & 0o777
}

@Test func onlyTheOwnerReadsAPrivateFolderOrFile() throws {
  let root = try TemporaryFolder().path
  try Files.createFolder(root + "/a/b", mode: 0o700)
  try Files.write([1], to: root + "/a/b/key", mode: 0o600)
  #expect(permissions(root + "/a") == permissions(root))
  #expect((permissions(root + "/a/b"), permissions(root + "/a/b/key")) == (0o700, 0o600))
}

@Test func writesThroughALinkAndRemovesOnlyTheLink() throws {
  let (kept, removed) = (try TemporaryFolder(), try TemporaryFolder())
  let target = try kept.write([1], to: "a %20?#.fit")
  symlink(target, removed.path + "/file")
  symlink(kept.path, removed.path + "/folder")
  try Files.write([2], to: removed.path + "/file")
  Files.remove(removed.path)
  #expect(Files.status(removed.path) == nil)
  #expect(try Files.list(kept.path) == ["a %20?#.fit"] && Files.read(target) == [2])
}

@Test func errorsNameThePathAndTheCause() throws {
  let folder = try TemporaryFolder()
  let (file, missing) = (try folder.write([], to: "file"), folder.path + "/missing")
  #expect(throws: SystemError("cannot list \(missing)", code: ENOENT)) { try Files.list(missing) }
  #expect(throws: SystemError("cannot write \(missing)/a", code: ENOENT)) {
    try Files.write([1], to: missing + "/a")
  }
  #expect(throws: SystemError("cannot make the folder \(file)", code: EEXIST)) {
    try Files.createFolder(file)
  }
}
