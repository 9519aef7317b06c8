package codexsurface

/** Finds the items that each of a series of lists shares with a replica's own. It reads two equal items only once. */
internal class ListMatcher<T : Any> {
    /** For each place of the last list that matched, its item and the replica's equal one. */
    private val givenItems = ArrayList<T?>()
    private val ownItems = ArrayList<T?>()

    /**
     * The runs of [own] that [given] keeps, or null for none, and the other items of [given]. The two are compared in
     * step, after leaving out the items of [own] that are [gone].
     */
    fun match(given: List<T>, own: List<T>, gone: (T) -> Boolean = { false }): Pair<List<KeptRun>?, List<T>> {
        val kept = ArrayList<KeptRun>()
        val others = ArrayList<T>()
        var index = 0
        var source = 0
        var count = 0

        fun endRun() {
            if (count > 0) kept += KeptRun((index - count).toLong(), (source - count).toLong(), count.toLong())
            count = 0
        }

        val items = given.iterator()
        for (candidate in own) {
            if (!items.hasNext()) break
            if (gone(candidate)) {
                endRun()
            } else {
                val item = items.next()
                if (isSame(item, index, candidate, source)) count++ else endRun().also { others += item }
                index++
            }
            source++
        }
        endRun()
        items.forEach(others::add)
        for (known in listOf(givenItems, ownItems)) known.subList(minOf(index, known.size), known.size).clear()
        return kept.ifEmpty { null } to others
    }

    private fun isSame(item: T, index: Int, candidate: T, source: Int): Boolean {
        val known = source < givenItems.size && givenItems[source] === item && ownItems[source] === candidate
        if (known && source == index) return true
        val same = known || item == candidate
        if (index == givenItems.size) {
            givenItems.add(null)
            ownItems.add(null)
        }
        givenItems[index] = item.takeIf { same }
        ownItems[index] = candidate.takeIf { same }
        return same
    }
}
