import WatthouseCZip
import WatthouseFileDecoding

/// libzip's functions, loaded on first use.
private let functions: zip_library? = {
  var functions = zip_library()
  return zip_load(&functions) ? functions : nil
}()

extension zip_library {
  static func loaded() throws(FileError) -> zip_library {
    guard let functions else {
      throw FileError("zip archives need libzip: install the package libzip5 or libzip4")
    }
    return functions
  }
}
