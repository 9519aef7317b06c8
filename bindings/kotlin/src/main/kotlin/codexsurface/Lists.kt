package codexsurface

import kotlinx.collections.immutable.mutate
import kotlinx.collections.immutable.toPersistentList

// A decoded list becomes persistent at its first edit; from then on an edit copies only a path in its tree.

/** This list with [item] at [index], which may be one past its end. */
internal fun <T> List<T>.put(index: Int, item: T): List<T> =
    toPersistentList().let { if (index == size) it.add(item) else it.set(index, item) }

/** This list with [added] in place of the [removed] items at [index]. */
internal fun <T> List<T>.splice(index: Long, removed: Long, added: List<T>): List<T> =
    toPersistentList().mutate { it.overwrite(index.toInt(), removed.toInt(), added) }

/** The whole of a list that came as the runs [kept] of its [earlier] value and the other items, [given]. */
internal fun <T> restore(earlier: List<T>, kept: List<KeptRun>?, given: List<T>): List<T> {
    if (kept == null) return given
    return earlier.toPersistentList().mutate { list ->
        var done = 0
        var source = 0
        var taken = 0
        for (run in kept) {
            val added = run.index.toInt() - done
            list.overwrite(done, run.source.toInt() - source, given.subList(taken, taken + added))
            taken += added
            done = (run.index + run.count).toInt()
            source = (run.source + run.count).toInt()
        }
        list.overwrite(done, list.size - done, given.subList(taken, given.size))
    }
}

private fun <T> MutableList<T>.overwrite(start: Int, removed: Int, added: List<T>) {
    val replaced = minOf(removed, added.size)
    for (offset in 0 until replaced) this[start + offset] = added[offset]
    for (offset in removed - 1 downTo replaced) removeAt(start + offset)
    addAll(start + replaced, added.subList(replaced, added.size))
}
