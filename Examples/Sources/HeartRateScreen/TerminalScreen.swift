// Where there is no SwiftUI, the same model follows a simulated strap, and is printed as it changes.
#if !canImport(SwiftUI)
  import BLECore
  import FitnessSimulator
  import Observation

  @main @MainActor
  enum TerminalScreen {
    static func main() async {
      let model = HeartRateModel(radio: Radio(Simulator().central))
      let following = Task { await model.follow() }
      await show(model) { model.beatsPerMinute != nil }
      await model.setInBackground(true)
      await show(model) { model.beatsPerMinute == nil }
      await model.setInBackground(false)
      await show(model) { model.beatsPerMinute != nil }
      following.cancel()
      await following.value
    }

    private static func show(_ model: HeartRateModel, until isDone: () -> Bool) async {
      while !isDone() {
        await withCheckedContinuation { changed in
          withObservationTracking {
            _ = (model.beatsPerMinute, model.caption)
          } onChange: {
            changed.resume()
          }
        }
        print(model.beatsPerMinute.map { "\($0) bpm" } ?? "–", model.caption)
      }
    }
  }
#endif
