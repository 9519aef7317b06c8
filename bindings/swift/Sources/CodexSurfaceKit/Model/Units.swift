import Foundation

/// A path in an option: a `String` or a file `URL`.
public protocol PathConvertible: Sendable {
    /// The path as the server is given it.
    var pathText: String { get }
}

extension String: PathConvertible {
    public var pathText: String { self }
}

extension URL: PathConvertible {
    /// Any other URL stays whole, so that its path is not taken for a local one.
    public var pathText: String { isFileURL ? path : absoluteString }
}

extension Duration {
    /// Rounded up, so that a short time-out does not become none.
    var wholeMilliseconds: Int {
        let fraction = (Double(components.attoseconds) / 1e15).rounded(.up)
        let (whole, overflows) = components.seconds.multipliedReportingOverflow(by: 1000)
        if overflows || whole > Int64.max - 1000 || whole < Int64.min + 1000 { return self < .zero ? .min : .max }
        return Int(whole) + Int(fraction)
    }
}
