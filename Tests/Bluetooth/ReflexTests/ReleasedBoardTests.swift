import Testing

@testable import WatthouseReflex

/// Recorded from the `ReflexTrainer` of the first release, commit 7873675. It is never rewritten.
private let recording = """
  0 sequence ff
  1 sequence fe
  2 timing f401
  2 refused 0d
  3 sequence
  3 refused 0d
  4 sequence 0104
  4 refused 13
  5 sequence 020300000101
  6 timing f401
  6 refused 0d
  7 timing f401f401f401f401f4016300
  7 refused 13
  8 timing f401f401f401f401f40161ea
  8 refused 13
  900 punch 2
  1000 timing f401f401f401f401f401f401
  1000 light 2
  1099 punch 2
  1099 response 6300000002030000
  1099 dark
  1200 punch 2
  1500 light 3
  1600 punch 3
  1600 response 6400000003000100
  1600 dark
  2000 light 0
  2499 punch 1
  2499 response f301000000020200
  2499 dark
  2500 light 0
  2501 punch 1
  2501 response 0100000000020300
  2501 dark
  2700 sequence 0300
  3000 light 1
  3200 sequence fe
  3200 response 6300000002030000
  3200 response 6400000003000100
  3200 response f301000000020200
  3200 response 0100000000020300
  3500 response ffffffff01010400
  3750 punch 1
  3750 response fa00000001000500
  3750 dark
  3800 punch 1
  5000 timing e803e803
  5000 light 3
  5400 timing 640060ea
  5500 response ffffffff03010000
  5500 light 0
  5800 sequence ff
  5800 dark
  5900 punch 0
  6000 sequence fe
  6000 response ffffffff03010000
  """

/// So a released coach can't tell the two apart, and ``ReleasedBoards`` stands for a released board.
@Test func aBoardAnswersAsTheReleasedOneDidToTheMillisecond() async throws {
  let (board, lines) = (ScriptedBoard(), recording.split(separator: "\n").map { String($0) })
  let played = try await board.play(lines, on: ReflexTrainer(board: board, clock: board.clock))
  #expect(played == lines)
}
