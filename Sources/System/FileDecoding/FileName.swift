/// The last part of a path, split at its extension. A final `.gz` is not the extension.
package struct FileName {
  package let stem: String
  /// In lower case, without the dot. It is empty if there is none.
  package let `extension`: String

  package init(_ path: String) {
    var parts = (path.split { $0 == "/" || $0 == "\\" }.last ?? "")
      .split(separator: ".", omittingEmptySubsequences: false)
    if parts.count > 1, parts.last?.lowercased() == "gz" { parts.removeLast() }
    `extension` = parts.count > 1 ? parts.removeLast().lowercased() : ""
    stem = parts.joined(separator: ".").trimmed
  }
}
