import BLECore
import WatthouseBasics
import WatthouseReflex

extension VirtualBoard {
  /// Six targets and a boxer who mostly hits them in about a third of a second, and is slower to
  /// reach the later ones. They mostly hold back when they should, and mend a wrong punch.
  static func withBoxer(seed: UInt64, clock: any Timeline) -> VirtualBoard {
    let noise = Locked(Noise(seed: seed))
    return VirtualBoard(targetCount: 6, clock: clock) { flash, board in
      guard let flash else { return }
      let (luck, wobble) = noise.withLock { ($0.fraction(), $0.wobble(110)) }
      guard luck < (flash.decoy == nil ? 0.95 : 0.2) else { return }
      let (isGuess, isWrong) = (luck < 0.03, luck > 0.9)
      let target = isWrong ? (flash.target + 1) % board.targetCount : flash.target
      let reaction = Duration.milliseconds(isGuess ? 60 : 310 + 14 * flash.target + Int(wobble))
      clock.spawn {
        try? await clock.sleep(for: reaction)
        board.punch(target, reaction, afterFlash: flash.number)
        guard isWrong else { return }
        let delay = Duration.milliseconds(200)
        try? await clock.sleep(for: delay)
        board.punch(flash.target, reaction + delay, afterFlash: flash.number)
      }
    }
  }
}
