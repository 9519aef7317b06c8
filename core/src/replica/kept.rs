//! Lists that are given as their new items, and the runs that they keep of their earlier value.

use crate::model::KeptRun;

/// Whether the runs are in order, lie within an earlier list of `earlier` items, and leave room for `given` new ones.
pub(crate) fn fits(kept: &[KeptRun], earlier: usize, given: usize) -> bool {
    let step = |(index, source, given): (usize, usize, usize), run: &KeptRun| {
        let end = run.source.checked_add(run.count).filter(|end| run.source >= source && *end <= earlier)?;
        let left = given.checked_sub(run.index.checked_sub(index)?)?;
        Some((run.index + run.count, end, left))
    };
    kept.iter().try_fold((0, 0, given), step).is_some()
}

/// Turns the earlier list into the new one. Items that keep their place are not touched.
pub(crate) fn restore<T>(list: &mut Vec<T>, given: impl IntoIterator<Item = T>, kept: &[KeptRun]) {
    let (mut given, mut index, mut source) = (given.into_iter(), 0, 0);
    for run in kept {
        list.splice(index..index + run.source - source, given.by_ref().take(run.index - index));
        (index, source) = (run.index + run.count, run.source + run.count);
    }
    list.truncate(index);
    list.extend(given);
}

/// The places in a new list of `length` items that the runs do not fill.
pub(crate) fn other_places(kept: &[KeptRun], length: usize) -> impl Iterator<Item = usize> {
    let starts = std::iter::once(0).chain(kept.iter().map(|run| run.index + run.count));
    let ends = kept.iter().map(|run| run.index).chain([length]);
    starts.zip(ends).flat_map(|(start, end)| start..end)
}

/// Whether an item that is given at `index` has passed a run on its way from `source`. An item of a run that is given
/// again after it has not, since only the first of the two counts.
pub(super) fn passes_a_run(kept: &[KeptRun], source: usize, index: usize) -> bool {
    let before = kept.partition_point(|run| run.source <= source);
    let is_kept = kept[..before].last().is_some_and(|run| source < run.source + run.count);
    let after = kept.partition_point(|run| run.index <= index);
    after < before || (after > before && !is_kept)
}

/// How many items at the start of the earlier list stay where they are.
pub(crate) fn unmoved(kept: &[KeptRun]) -> usize {
    kept.first().filter(|run| (run.index, run.source) == (0, 0)).map_or(0, |run| run.count)
}

/// Adds a run, joining it to the last if it follows on from that. An empty one is left out.
pub(crate) fn push(kept: &mut Vec<KeptRun>, run: KeptRun) {
    match kept.last_mut() {
        _ if run.count == 0 => {}
        Some(last) if (last.index + last.count, last.source + last.count) == (run.index, run.source) => {
            last.count += run.count;
        }
        _ => kept.push(run),
    }
}

/// The one run that keeps a whole list.
pub(crate) fn all(length: usize) -> Vec<KeptRun> {
    Vec::from_iter((length > 0).then_some(KeptRun { index: 0, source: 0, count: length }))
}

/// What stays of `length` items when those at the ascending places `removed` go, and `added` come before `place`.
#[cfg(feature = "client")]
pub(crate) fn around(length: usize, removed: &[usize], place: usize, added: usize) -> Vec<KeptRun> {
    let (mut kept, mut source) = (Vec::new(), 0);
    for (gone, end) in removed.iter().copied().chain([length]).enumerate() {
        let split = place.clamp(source, end);
        push(&mut kept, KeptRun { index: source - gone, source, count: split - source });
        push(&mut kept, KeptRun { index: split - gone + added, source: split, count: end - split });
        source = end + 1;
    }
    kept
}

/// The runs that two lists share. `matching(source, index)` says how many items from those places are known to be the
/// same, or 0. It is asked only where an edit leaves items: as far from the start as before, or as far from the end.
pub(crate) fn shared(earlier: usize, length: usize, matching: impl Fn(usize, usize) -> usize) -> Vec<KeptRun> {
    let (mut kept, mut index) = (Vec::<KeptRun>::new(), 0);
    while index < length {
        let (index_end, source_end) = kept.last().map_or((0, 0), |run| (run.index + run.count, run.source + run.count));
        let sources = [Some(source_end + index - index_end), (earlier + index).checked_sub(length)];
        let sources = sources.into_iter().flatten().filter(|source| (source_end..earlier).contains(source));
        match sources.map(|source| KeptRun { index, source, count: matching(source, index) }).find(|it| it.count > 0) {
            Some(run) => {
                index += run.count;
                push(&mut kept, run);
            }
            None => index += 1,
        }
    }
    kept
}

/// The runs as an event carries them: absent when there are none.
pub(crate) fn if_any(kept: Vec<KeptRun>) -> Option<Vec<KeptRun>> {
    Some(kept).filter(|kept| !kept.is_empty())
}

/// The lines of a text with their endings, which is what the runs of a diff count.
pub(crate) fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

#[cfg(all(test, feature = "client"))]
mod tests {
    use super::*;

    #[test]
    fn any_edit_is_restored_from_its_runs_and_from_those_found_by_comparing() {
        let mut random = fastrand::Rng::with_seed(12);
        for _ in 0..2000 {
            let earlier: Vec<usize> = (0..random.usize(..8)).collect();
            let removed: Vec<usize> = earlier.iter().copied().filter(|_| random.u8(..4) == 0).collect();
            let (place, added) = (random.usize(..=earlier.len()), Vec::from_iter(100..100 + random.usize(..3)));
            let staying = |items: &[usize]| items.iter().copied().filter(|it| !removed.contains(it)).collect();
            let new = [staying(&earlier[..place]), added.clone(), staying(&earlier[place..])].concat();

            let found = shared(earlier.len(), new.len(), |source, index| usize::from(earlier[source] == new[index]));
            let exact = around(earlier.len(), &removed, place, added.len());
            assert_eq!(other_places(&exact, new.len()).map(|place| new[place]).collect::<Vec<_>>(), added);
            for kept in [exact, found] {
                let given: Vec<usize> = other_places(&kept, new.len()).map(|place| new[place]).collect();
                assert!(fits(&kept, earlier.len(), given.len()));
                let mut list = earlier.clone();
                restore(&mut list, given, &kept);
                assert_eq!(list, new);
            }
        }
    }

    #[test]
    fn runs_that_overlap_or_reach_past_either_list_do_not_fit() {
        let run = |index, source, count| KeptRun { index, source, count };
        assert!(fits(&[run(1, 0, 3)], 3, 1));
        assert!(!fits(&[run(0, 1, 3)], 3, 0));
        assert!(!fits(&[run(2, 0, 1)], 3, 1));
        assert!(!fits(&[run(0, 0, 2), run(2, 1, 1)], 3, 0));
        assert!(!fits(&[run(0, 0, 2), run(1, 2, 1)], 3, 0));
        assert!(!fits(&[run(0, usize::MAX, 2)], 3, 0));
    }
}
