import Dispatch
import Testing
import WatthouseStore

@Test(.timeLimit(.minutes(5))) func aLongQueryDelaysNoOther() async throws {
  let store = try Home().open()
  let (begun, begin) = AsyncStream<Void>.makeStream()
  let release = DispatchSemaphore(value: 0)
  async let long: Void = store.read { _ in
    begin.finish()
    release.wait()
  }
  for await _ in begun {}
  let athletes = try await store.read { try $0.athletes() }
  release.signal()
  try await long
  #expect(athletes.count == 1)
}
