// swift-tools-version: 6.0

import Foundation
import PackageDescription

// `cargo xtask package swift` rewrites the first two values in its copy, and `cargo xtask pin-swift` the third for a tag.
// They are not read from files, because SwiftPM runs a tag's manifest before it has checked any out.
let sources = "bindings/swift/Sources"
let included: [String: String] = [:]
let release: (url: String, checksum: String)? = nil

#if os(macOS)
    let platform = "apple"
#elseif arch(arm64)
    let platform = "linux-aarch64"
#else
    let platform = "linux-x86_64"
#endif

let isApple = platform == "apple"
let libraryName = isApple ? "CodexSurfaceLibrary.xcframework" : "lib/libcodex_surface_ffi.a"

func lackLibrary(_ cause: String, on platform: String, _ name: String) -> Never {
    fatalError(
        "CodexSurfaceKit has no native library for \(platform): \(cause). Run `cargo xtask package swift` in a "
            + "checkout of this version. Then depend on its dist/swift, or set CODEX_SURFACE_SWIFT_LIBRARY to the "
            + "absolute path of dist/swift/\(name)")
}

// The library's path from the package's folder.
var path = included[platform]
if let own = Context.environment["CODEX_SURFACE_SWIFT_LIBRARY"], !own.isEmpty {
    let hasKind = URL(fileURLWithPath: own).pathExtension == (isApple ? "xcframework" : "a")
    guard own.hasPrefix("/"), hasKind, FileManager.default.fileExists(atPath: own) else {
        lackLibrary("there is none at \(own)", on: platform, libraryName)
    }
    path = String(repeating: "../", count: Context.packageDirectory.split(separator: "/").count) + own.dropFirst()
}

// The binary target has no headers. Xcode copies those of every XCFramework to one folder, where module maps collide.
var binaries: [Target] = []
var linking: [LinkerSetting] = isApple ? [.linkedFramework("CoreFoundation"), .linkedFramework("Security")] : []
if let path, isApple {
    binaries = [.binaryTarget(name: "CodexSurfaceLibrary", path: path)]
} else if let path {
    // SwiftPM refuses `-L` in a versioned dependency. `-l:` takes a path instead, relative to /usr/lib.
    let file = URL(fileURLWithPath: "\(Context.packageDirectory)/\(path)").standardized
    linking = [.linkedLibrary(":../..\(file.path)")]
} else if let release, isApple {
    binaries = [.binaryTarget(name: "CodexSurfaceLibrary", url: release.url, checksum: release.checksum)]
} else {
    let others = included.keys.sorted() + (release == nil ? [] : ["apple"])
    let cause = others.isEmpty ? "this is not a release's tag" : "this package is for \(others.joined(separator: ", "))"
    lackLibrary(cause, on: platform, libraryName)
}

let package = Package(
    name: "CodexSurfaceKit",
    platforms: [.macOS(.v14), .iOS(.v17)],
    products: [
        .library(name: "CodexSurfaceKit", targets: ["CodexSurfaceKit"]),
        .library(name: "CodexSurfaceTesting", targets: ["CodexSurfaceTesting"]),
    ],
    targets: [
        .target(name: "CodexSurfaceTesting", dependencies: ["CodexSurfaceKit"], path: "\(sources)/CodexSurfaceTesting"),
        .target(name: "CodexSurfaceKit", dependencies: ["CodexSurfaceNative"], path: "\(sources)/CodexSurfaceKit"),
        .target(
            name: "CodexSurfaceNative",
            dependencies: ["CodexSurfaceNativeFFI"] + binaries.map { .target(name: $0.name) },
            path: "\(sources)/CodexSurfaceNative",
            linkerSettings: linking
        ),
        .target(name: "CodexSurfaceNativeFFI", path: "\(sources)/CodexSurfaceNativeFFI"),
    ] + binaries,
    swiftLanguageModes: [.v6]
)
