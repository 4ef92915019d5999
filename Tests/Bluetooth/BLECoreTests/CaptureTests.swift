import BLECore
import Testing
import WatthouseBasics
import WatthouseTestSupport

private let file = """
  {"watthouse_capture":1}
  {"t_s":0.5,"device":"a","direction":"connect","name":"Counter","services":["ff00"],"characteristics":{"ff01":18,"ff02":10}}
  {"t_s":0.6,"device":"a","direction":"read","characteristic":"ff02","hex":"0900"}
  {"t_s":0.7,"device":"a","direction":"write","characteristic":"ff02","hex":"0100"}
  {"t_s":1,"device":"a","characteristic":"ff01","hex":"0100"}
  {"t_s":1.5,"direction":"note","note":{"lap_count":1}}
  {"t_s":2,"device":"a","direction":"disconnect"}
  {"t_s":9,"device":"a","direction":"connect","services":["ff00"],"characteristics":{"ff01":18}}
  {"t_s":9.001,"device":"a","characteristic":"ff01","hex":"0200"}

  """

@Test func writesWhatItReads() throws { #expect(try Capture(text: file).text == file) }

@Test func readsAFileAsEditorsSaveIt() throws {
  let saved =
    "\u{FEFF}" + file.replacing("\n", with: "\r\n\r\n") + #"{"t_s":9.5,"direction":"new"}"#
  #expect(try Capture(text: saved) == Capture(text: file))
  #expect(try Capture(text: "```json\n\(file)```\n") == Capture(text: file))
}

@Test func everyCutKeepsTheWholeLinesBeforeIt() throws {
  let whole = try Capture(text: file).lines
  for length in 24..<file.count {
    let text = String(file.prefix(length))
    let lines = try Capture(text: text).lines
    #expect(whole.starts(with: lines) && lines.count >= text.count { $0 == "\n" } - 1)
  }
}

@Test(arguments: [
  (#""hex":"0100"}"#, #""hex":"010"}"#, 4), (#""t_s":2,"#, #""t_s":-2,"#, 7),
  (#""t_s":1,"#, #""t_s":1"#, 5), (#"capture":1"#, #"capture":2"#, 1),
])
func namesTheDamagedLine(old: String, new: String, line: Int) {
  let error = errorThrown(CaptureError.self) {
    try Capture(text: file.replacing(old, with: new))
  }
  #expect(error?.line == line)
}

@Test func whateverSurvivesDamageCanBeWrittenAndReadAgain() throws {
  var random = SeededRandom(seed: 1)
  for _ in 0..<500 {
    let text = String(decoding: random.damaging(Array(file.utf8)), as: UTF8.self)
    if let capture = try? Capture(text: text) {
      #expect(try Capture(text: capture.text).lines == capture.lines)
    }
  }
}

@Test func replaysPacketsReadsAndDropsAtTheirTimes() async throws {
  let clock = VirtualClock()
  let heard = Locked<[String]>([])
  let replay = ReplayCentral(try Capture(text: file), clock: clock) { note in
    heard.withLock { $0.append(note) }
  }
  await clock.run {
    let task = clock.spawn {
      await Radio(replay, clock: clock).keepConnected(to: ScanFilter(device: "a")) { link in
        if let step = try? await link.read(.step) { heard.withLock { $0.append("step \(step)") } }
        for await count in try await link.notifications(of: .count) {
          heard.withLock { $0.append("\(count) at \(clock.now)") }
        }
      }
    }
    await replay.finished()
    task.cancel()
  }
  #expect(
    heard.withLock { $0 } == [
      "step 9", "1 at 1.0 seconds", #"{"lap_count":1}"#, "2 at 9.001 seconds",
    ])
}
