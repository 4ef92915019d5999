import Testing
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseSystemCalls
import WatthouseTestSupport

private func contents(of bytes: [UInt8]) throws -> [String: [UInt8]] {
  let archive = try ZipArchive(InputFile(path: TemporaryFolder().write(bytes, to: "a.zip")))
  return try archive.entries.reduce(into: [:]) { files, entry in
    files[entry.name] = []
    try archive.unpack(entry) { files[entry.name, default: []] += $0 }
  }
}

private func zip(_ files: [String: [UInt8]]) throws -> [UInt8] {
  let folder = try TemporaryFolder()
  let writer = try ZipWriter(path: folder.path + "/a.zip")
  for (name, bytes) in files.sorted(by: { $0.key < $1.key }) { try writer.add(bytes, name: name) }
  try writer.finish()
  return try Files.read(folder.path + "/a.zip")
}

/// `printf hi | gzip -n`.
private let hi: [UInt8] = [
  0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3, 0xCB, 0xC8, 4, 0, 0xAC, 0x2A, 0x93, 0xD8, 2, 0, 0, 0,
]

@Test func unpacksEveryMemberOfAGzipFile() throws {
  let padded = hi + hi + [0, 0]
  #expect(try Inflater.unpack(padded, as: .gzip, limit: 4) == Array("hihi".utf8))
}

private let faults: [([UInt8], String)] = [
  (hi.dropLast(), "its compressed data is cut short"),
  (hi.dropLast() + [1], "its compressed data is damaged"),
  (Deflater.pack([UInt8](repeating: 0, count: 1 << 20), as: .gzip), "it unpacks to more than 1 kB"),
]

@Test(arguments: faults.indices)
func refusesBadGzip(index: Int) {
  #expect(throws: FileError(faults[index].1)) {
    try Inflater.unpack(faults[index].0, as: .gzip, limit: 1024)
  }
}

@Test func readsBackTheZipThatItWrites() throws {
  var random = SeededRandom(seed: 2)
  let files = [
    "é/noise": random.bytes(count: 300_000), "empty": [],
    "piece": [UInt8](repeating: 7, count: 1 << 16),
  ]
  #expect(try contents(of: zip(files)) == files)
}

@Test func neverGivesWrongBytesFromADamagedZip() throws {
  var random = SeededRandom(seed: 3)
  let files = ["a": Array("first file".utf8), "b": random.bytes(count: 60)]
  let whole = try zip(files)
  var refusals = 0
  for _ in 0..<300 {
    do {
      let read = try contents(of: random.damaging(whole))
      #expect(Set(read.values).isSubset(of: files.values))
    } catch is FileError {
      refusals += 1
    }
  }
  #expect(refusals > 150)
}

/// An archive of stored entries that all share the bytes `hi`, laid out by PKWARE's APPNOTE 6.3.
private func handMade(
  name: [UInt8] = [0x61], flags: Int = 0, method: Int = 0, size: Int = 2, copies: Int = 1
)
  -> [UInt8]
{
  func words(_ values: Int...) -> [UInt8] { values.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] } }
  let checksum = words(0x2AAC, 0xD893)
  func fields(packed: Int) -> [UInt8] {
    words(20, flags, method, 0, 0x21) + checksum + words(packed, 0, size, 0, name.count, 0)
  }
  let entry = words(0x4B50, 0x0403) + fields(packed: 2) + name + Array("hi".utf8)
  let listing =
    words(0x4B50, 0x0201, 20) + fields(packed: copies > 1 ? 200 : 2) + words(0, 0, 0, 0, 0, 0, 0)
    + name
  let directory = Array(repeatElement(listing, count: copies).joined())
  let end = words(0x4B50, 0x0605, 0, 0, copies, copies, directory.count, 0, entry.count, 0, 0)
  return entry + directory + end
}

@Test func readsNamesAsWindowsWritesThem() throws {
  #expect(try contents(of: handMade(name: [0x61, 0x5C, 0xE9, 0x0A])) == ["a/é ": Array("hi".utf8)])
}

private let refusals: [([UInt8], String)] = [
  (handMade(flags: 1), "it has a password: unpack the archive and use the folder"),
  (handMade(method: 98), "it is packed by method 98: unpack the archive and use the folder"),
  (handMade(size: 1), "it is larger than the archive says"),
  (handMade(size: 3), "the zip archive is damaged or cut short"),
  (handMade(copies: 50), "the zip archive is damaged or cut short"),
  (handMade().dropLast(30), "the zip archive is damaged or cut short"),
]

@Test(arguments: refusals.indices)
func namesWhyAZipIsRefused(index: Int) {
  #expect(throws: FileError(refusals[index].1)) { try contents(of: refusals[index].0) }
}

@Test func anUnfinishedZipLeavesTheOldOneAndNothingElse() throws {
  let folder = try TemporaryFolder()
  let path = try folder.write([1], to: "a.zip")
  try ZipWriter(path: path).add([2], name: "b")
  #expect(try Files.list(folder.path) == ["a.zip"] && Files.read(path) == [1])
}
