import Testing
import WatthouseFileDecoding
import WatthouseTestSupport

private func contents(of bytes: [UInt8]) throws -> [String: [UInt8]] {
  let archive = try ZipArchive(InputFile(path: TemporaryFolder().write(bytes, to: "a.zip")))
  return try archive.entries.reduce(into: [:]) { files, entry in
    files[entry.name] = []
    try archive.unpack(entry) { files[entry.name, default: []] += $0 }
  }
}

private func zip(_ files: [String: [UInt8]]) throws -> [UInt8] {
  var writer = ZipWriter()
  let entries = try files.sorted { $0.key < $1.key }.flatMap { try writer.add($1, name: $0) }
  return entries + writer.ending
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
