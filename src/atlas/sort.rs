//! Stable sorts that share their code.
//!
//! The standard sorts are compiled anew for each type and closure, which unoptimised comes to some
//! 15 kB in every user's build script. These sort indices with one copy, and then move the items.
//! A loop that sorts again and again should use the standard ones, which need no list of indices.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Like [`slice::sort_by`].
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    apply(items, &swaps);
}

/// Like [`slice::sort_by_cached_key`].
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    // A plain loop, since iterator adapters would be compiled anew for each caller too.
    let mut keys = Vec::with_capacity(items.len());
    while keys.len() < items.len() {
        keys.push(key(&items[keys.len()]));
    }
    apply(items, &swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

/// The values of each key, in the order that they came, by rising key. A `BTreeMap` would do it
/// with some 50 kB of code for each pair of types.
#[cfg(feature = "formats")]
pub(crate) fn into_groups<K: Ord, V>(mut pairs: Vec<(K, V)>) -> Vec<(K, Vec<V>)> {
    by(&mut pairs, |a, b| a.0.cmp(&b.0));
    let mut groups = Vec::<(K, Vec<V>)>::new();
    for (key, value) in pairs {
        match groups.last_mut() {
            Some((last, values)) if *last == key => values.push(value),
            _ => groups.push((key, alloc::vec![value])),
        }
    }
    groups
}

/// For each place from the first on, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    for index in 0..count {
        // An item whose place has been filled was swapped away, so follow it.
        while order[index] < index {
            order[index] = order[order[index]];
        }
    }
    order
}

fn apply<T>(items: &mut [T], swaps: &[usize]) {
    for (index, &other) in swaps.iter().enumerate() {
        items.swap(index, other);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_agree_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let items = Vec::from_iter((0..count).map(|index| (rng.u8(..9), index)));
            let [mut expected, mut by, mut by_key] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            super::by(&mut by, |a, b| a.0.cmp(&b.0));
            super::by_key(&mut by_key, |item| item.0);
            assert_eq!([&by, &by_key], [&expected; 2]);
        }
    }
}
