extension Array {
    /// Turns this earlier list into the new one, which has its `kept` runs and the `given` items in the other places.
    /// Items that keep their place are not touched.
    mutating func restore(_ given: [Element], kept: [KeptRun]) {
        var (rest, index, source) = (given[...], 0, 0)
        for run in kept {
            replaceSubrange(index..<index + run.source - source, with: rest.prefix(run.index - index))
            rest = rest.dropFirst(run.index - index)
            (index, source) = (run.index + run.count, run.source + run.count)
        }
        replaceSubrange(index..., with: rest)
    }
}
