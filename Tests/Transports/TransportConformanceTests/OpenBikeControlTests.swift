import BLECore
import DirectConnectTransport
import Testing
import WatthouseTestSupport

@Test(arguments: [
  (["010101 010100"], ["010101", "010100"]),
  (["01 0101 3001 01 0100 3000"], ["0101013001", "0101003000"]),
  (["010201 010101 010100"], ["010201", "010101", "010100"]),
  (["010201 010200 025501"], ["010201", "010200", "025501"]),
  (["01 3001 0101"], ["0130010101"]),
  (["01", "01", "01"], ["010101"]),
  (["01 0101", "3001"], ["010101", "013001"]),
  (["0102", "01"], ["010201"]),
  (["0000ff", "010101"], ["010101"]),
])
func partsOpenBikeControlsMessages(reads: [String], expected: [String]) {
  var framer = OpenBikeControlFramer()
  #expect(reads.flatMap { framer.messages(after: [UInt8](hex: $0)!) }.map(\.hex) == expected)
}

@Test func anyRunOfPressesIsPartedAsItWasSent() {
  var (random, framer) = (SeededRandom(seed: 3), OpenBikeControlFramer())
  let keys: [[UInt8]] = [[1], [2], [0x18], [1, 0x30], [2, 0x31]]
  for _ in 0..<300 {
    let sent = (0...Int.random(in: 0..<4, using: &random)).flatMap { _ -> [[UInt8]] in
      let key = keys.randomElement(using: &random)!
      return [1, 0].map { (state: UInt8) in [1] + key.flatMap { [$0, state] } }
    }
    #expect(framer.messages(after: sent.flatMap { $0 }) == sent)
  }
}
