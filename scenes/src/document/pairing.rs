//! Finds which entry of a list, such as the `[[solid]]`s, became which.

use crate::format::writer::Section;
use std::collections::{BTreeSet, HashMap, VecDeque};

/// How many of the unclaimed entries that follow are compared with a changed one.
const LOOK_AHEAD: usize = 64;

/// For each of `new`, the index of the one of `old` that it was, unless it has been added.
pub(super) fn pair(old: &[&Section], new: &[&Section]) -> Vec<Option<usize>> {
    let mut sources = unchanged(old, new);
    let mut free: BTreeSet<usize> = (0..old.len()).collect();
    for source in sources.iter().flatten() {
        free.remove(source);
    }
    // Entries that share the most keys pair off first; at last, those that stand in the same place.
    for least in [3, 2, 1, 0] {
        let mut place = 0;
        for (source, entry) in sources.iter_mut().zip(new) {
            if source.is_none() {
                let mut near = free.range(place..).chain(free.range(..place).rev()).take(LOOK_AHEAD).copied();
                *source = match least {
                    0 => free.get(&place).copied(),
                    _ => near.find(|&index| shared_keys(old[index], entry) >= least),
                };
                source.map(|index| free.remove(&index));
            }
            place = source.map_or(place, |index| index + 1);
        }
    }
    sources
}

fn unchanged(old: &[&Section], new: &[&Section]) -> Vec<Option<usize>> {
    let same = |(old, new): &(&&Section, &&Section)| old == new;
    let head = old.iter().zip(new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let mut twins: HashMap<&Section, VecDeque<usize>> = HashMap::new();
    for (index, entry) in old.iter().enumerate().take(old.len() - tail).skip(head) {
        twins.entry(entry).or_default().push_back(index);
    }
    let middle = new[head..new.len() - tail].iter().map(|entry| twins.get_mut(entry)?.pop_front());
    (0..head).map(Some).chain(middle).chain((old.len() - tail..old.len()).map(Some)).collect()
}

fn shared_keys(old: &Section, new: &Section) -> usize {
    old.lines.iter().filter(|line| !line.is_default && new.lines.contains(line)).count()
}
