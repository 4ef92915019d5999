/// Waits until the tests that only compute have had the threads. Call it before using a socket or
/// anything else with a time-out in real time.
///
/// Swift Testing starts all tests at once on as many threads as there are cores, first come, first
/// served. A task that resumes meanwhile waits behind all of them, which can outlast any time-out.
/// Each yield goes to the back of that queue, and no test takes this many steps to reach its work.
package func waitForBusyTests() async {
  for _ in 0..<500 { await Task.yield() }
}
