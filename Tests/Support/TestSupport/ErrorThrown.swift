/// The error of this type that `work` throws, if any. Only from Swift 6.1 does `#expect(throws:)`
/// return it.
package func errorThrown<Failure: Error>(_: Failure.Type, by work: () throws -> Any) -> Failure? {
  do { _ = try work() } catch { return error as? Failure }
  return nil
}

package func errorThrown<Failure: Error>(
  _: Failure.Type, isolation: isolated (any Actor)? = #isolation,
  by work: () async throws -> any Sendable
) async -> Failure? {
  do { _ = try await work() } catch { return error as? Failure }
  return nil
}
