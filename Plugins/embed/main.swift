// embed FOLDER OUTPUT: writes a Swift function that gives each of the folder's files as base64.

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

let folder = CommandLine.arguments[1]
var source = "func embeddedBase64(_ path: String) -> StaticString? {\n  switch path {\n"
for path in try FileManager.default.subpathsOfDirectory(atPath: folder).sorted() {
  // A folder has no contents.
  guard let contents = try? Data(contentsOf: URL(filePath: "\(folder)/\(path)")) else { continue }
  source += "  case \(path.debugDescription): \"\(contents.base64EncodedString())\"\n"
}
source += "  default: nil\n  }\n}\n"
try Data(source.utf8).write(to: URL(filePath: CommandLine.arguments[2]))
