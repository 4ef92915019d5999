import Training
import WatthouseBasics
import WatthouseCommandTable
import WatthouseFileReaders
import WatthouseRideService
import WatthouseRoadService
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

extension RoadLibrary: CourseSource {}

extension Invocation {
  func rideHost(setup: RadioSetup, store: Store, events: EventHub?) -> RideHost {
    RideHost(radios: setup.radios, store: store, events: events, courses: RoadLibrary(store))
  }
}

/// Adds a route to the library, so that the ride can be resumed and has a ghost the next time.
func courseChoice(ofRoute path: String, in store: Store) async throws -> CourseChoice {
  let track = try Track(fileBytes: try Files.read(path, limit: TrainingFile.largest), name: path)
  do {
    return .route(id: try await RoadLibrary(store).add(track).id)
  } catch {
    throw CommandFailure("\(path): \(error)")
  }
}
