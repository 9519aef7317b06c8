// swift-tools-version: 6.0
// The manifest of the package that `cargo xtask package swift` writes, with the native library beside it.

import PackageDescription

#if os(macOS)
    let library: Target = .binaryTarget(name: "CodexSurfaceNativeFFI", path: "CodexSurfaceNativeFFI.xcframework")
    let linking: [LinkerSetting] = [.linkedFramework("CoreFoundation"), .linkedFramework("Security")]
#else
    let library: Target = .target(name: "CodexSurfaceNativeFFI")
    // SwiftPM refuses `-L` in a versioned dependency. `-l:` takes a path instead, relative to /usr/lib.
    let linking: [LinkerSetting] = [.linkedLibrary(":../..\(Context.packageDirectory)/lib/libcodex_surface_ffi.a")]
#endif

let package = Package(
    name: "CodexSurfaceKit",
    platforms: [.macOS(.v14)],
    products: [.library(name: "CodexSurfaceKit", targets: ["CodexSurfaceKit"])],
    targets: [
        .target(name: "CodexSurfaceKit", dependencies: ["CodexSurfaceNative"]),
        .target(name: "CodexSurfaceNative", dependencies: ["CodexSurfaceNativeFFI"], linkerSettings: linking),
        library,
    ],
    swiftLanguageModes: [.v6]
)
