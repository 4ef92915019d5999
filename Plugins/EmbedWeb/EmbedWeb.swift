import Foundation
import PackagePlugin

/// Compiles the files of the target's `app` folder into the program.
@main struct EmbedWeb: BuildToolPlugin {
  func createBuildCommands(context: PluginContext, target: Target) throws -> [Command] {
    let app = context.package.directoryURL.appending(path: "Web/app")
    let names = try FileManager.default.subpathsOfDirectory(atPath: app.path)
    let output = context.pluginWorkDirectoryURL.appending(path: "Assets.swift")
    // Every file is an input, since a folder alone misses edits.
    return [
      .buildCommand(
        displayName: "Embed the web app",
        executable: try context.tool(named: "watthouse-embed").url,
        arguments: [app.path, output.path],
        inputFiles: names.map { app.appending(path: $0) }, outputFiles: [output])
    ]
  }
}
