// swift-tools-version: 6.0
// A whole project that takes the package from a git repository beside it.

import PackageDescription

let package = Package(
    name: "Tour",
    platforms: [.macOS(.v14)],
    dependencies: [.package(url: "file://\(Context.packageDirectory)/../codex-surface.git", from: "1.0.0")],
    targets: [
        .executableTarget(
            name: "Tour", dependencies: [.product(name: "CodexSurfaceKit", package: "codex-surface")], path: "Sources"),
        .testTarget(
            name: "TourTests", dependencies: [.product(name: "CodexSurfaceTesting", package: "codex-surface")],
            path: "Tests"),
    ]
)
