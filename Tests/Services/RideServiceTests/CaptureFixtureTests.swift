import BLECore
import Testing
import WatthouseSystemCalls

@testable import WatthouseRideService

/// The fixture is what the first version wrote, and the values are those of its ride. Neither may change.
@Test func theFirstVersionsCaptureStillReplays() async throws {
  let path =
    String(#filePath.dropLast(Files.name(of: #filePath).count)) + "Fixtures/capture-1.jsonl"
  let samples = try await TestProgram.replay(
    Capture(text: String(decoding: try Files.read(path), as: UTF8.self)))
  let watts: [Double] = [
    127, 84, 100, 116, 119, 122, 121, 123, 120, 153, 224, 246, 253, 251, 253, 250, 248, 251, 244,
    250,
  ]
  #expect(samples.map { $0.watts?.rounded() } == watts)
  #expect(samples.map(\.targetWatts) == (0..<20).map { $0 < 10 ? 120 : 250 })
  #expect(samples.last?.heartRateBpm == 117 && samples.last?.rrMilliseconds == [512, 511])
}

@Test func aliasesSortAsTheIdsDoWhateverOrderTheyJoinIn() {
  var aliases = DeviceAliases(["m", "p"])
  let ids = ["m", "p", "a", "n", "z", "mm", "0", "q", "r", "s", "t", "u", "v", "w", "x", "zz"]
  let given = ids.map { aliases.alias(of: $0) }
  #expect(given.prefix(2) == ["device-1", "device-2"] && Set(given).count == ids.count)
  #expect(ids.sorted().map { aliases.alias(of: $0) } == given.sorted())
}
