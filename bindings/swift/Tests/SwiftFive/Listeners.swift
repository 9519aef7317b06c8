// An app's code in Swift 5 language mode, which does not enforce the actor of a closure.

import CodexSurfaceKit
import Foundation

/// Adds a listener of each form. Each tells `note` its name and whether it ran on the main actor.
@MainActor public func listenInSwiftFive(
    to source: CodexEventSource, note: @escaping @Sendable (String, Bool) -> Void
) -> [CodexSubscription] {
    [
        source.onEvent { @MainActor _ in note("onEvent", isOnMainQueue()) },
        source.subscribe { @MainActor _ in note("subscribe", isOnMainQueue()) },
        source.onStateChange { @MainActor _ in note("onStateChange", isOnMainQueue()) },
        source.onEvent { _ in note("plain", isOnMainQueue()) },
    ]
}

/// It is set once, since setting it again frees a value that another thread may be reading.
private let mainKey = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
}()

/// On Linux the main actor keeps to the main queue, but not always to the main thread.
public func isOnMainQueue() -> Bool {
    DispatchQueue.getSpecific(key: mainKey) == true
}
