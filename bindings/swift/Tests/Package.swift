// swift-tools-version: 6.0
// `cargo xtask test swift` copies this project out of the checkout, with the examples and the manual's samples, and
// puts the packaged output beside it.

import PackageDescription

let kit: [Target.Dependency] = ["CodexSurfaceKit"]

let package = Package(
    name: "ByPath",
    platforms: [.macOS(.v14)],
    dependencies: [.package(path: "../CodexSurfaceKit")],
    targets: [
        .executableTarget(name: "Chat", dependencies: kit, path: "Examples/Chat"),
        .executableTarget(name: "Benchmark", dependencies: kit, path: "Benchmark"),
        .executableTarget(name: "Leaver", dependencies: kit, path: "Leaver"),
        .executableTarget(name: "ReleasedChat", dependencies: kit, path: "Released/Chat"),
        .executableTarget(name: "ReleasedTour", dependencies: kit, path: "Released/Tour"),
        .target(name: "ReleasedSamples", dependencies: kit, path: "Released/Samples"),
        .target(name: "Samples", dependencies: kit, path: "Samples"),
        .target(name: "SwiftFive", dependencies: kit, path: "SwiftFive", swiftSettings: [.swiftLanguageMode(.v5)]),
        .testTarget(
            name: "CodexSurfaceKitTests", dependencies: kit + ["Samples", "SwiftFive", "SwiftUIChat"],
            path: "CodexSurfaceKitTests"),
        .testTarget(
            name: "LabTests", dependencies: kit + [.product(name: "CodexSurfaceTesting", package: "CodexSurfaceKit")],
            path: "LabTests"),
    ]
)

#if os(macOS)
    package.targets.append(.executableTarget(name: "SwiftUIChat", dependencies: kit, path: "Examples/SwiftUIChat"))
#else
    package.targets.append(.target(name: "SwiftUIChat", dependencies: kit, path: "Examples/SwiftUIChat/Model"))
#endif
