//! What a thread keeps from one search for the next.
//!
//! A small search would otherwise spend much of its time in the allocator, and a medium one in page
//! faults. So a finished search is emptied and kept, and the thread's next search of the same types
//! begins with its vectors. A thread keeps [`MAX_BYTES`] at most, and frees them when it ends.
//!
//! Nothing that is kept may change the result or the statistics of a later search.
#![allow(unsafe_code, reason = "`Any` cannot hold the types of states that borrow")]

use std::any::TypeId;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::ptr::NonNull;

pub(crate) const MAX_BYTES: usize = 16 << 20;
const MAX_VALUES: usize = 8;

/// # Safety
/// After `clear`, the value holds no states, actions or costs, and nothing else that borrows. It is
/// then used under other lifetimes.
pub(crate) unsafe trait Reusable {
    /// The memory that it would keep.
    fn bytes(&self) -> usize;

    fn clear(&mut self);
}

/// The memory that a vector holds.
#[inline]
pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

struct Kept {
    value: Box<dyn Reusable>,
    type_id: TypeId,
    bytes: usize,
}

thread_local! {
    /// The newest is last.
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

/// A box whose value is kept for the thread when it is dropped.
///
/// `Owner` has the `Drop`, since one here would make the borrow checker stricter with the public
/// types that hold a search.
pub(crate) struct Reused<T> {
    owner: Owner,
    owns: PhantomData<T>,
}

/// Owns a boxed value of the type `type_id`.
struct Owner {
    value: NonNull<dyn Reusable>,
    type_id: TypeId,
}

// SAFETY: an owner is only ever within a `Reused<T>`, which is `Send` only if `T` is.
unsafe impl Send for Owner {}
// SAFETY: the same holds for `Sync`.
unsafe impl Sync for Owner {}
impl UnwindSafe for Owner {}
impl RefUnwindSafe for Owner {}

impl<T: Reusable> Reused<T> {
    /// A cleared value of at most `max_bytes` that the thread has kept, or else a `new` one.
    #[inline]
    pub fn new(max_bytes: usize, new: fn() -> Box<T>) -> Self {
        let type_id = typeid::of::<T>();
        let value = take(type_id, max_bytes).unwrap_or_else(|| {
            // SAFETY: this only forgets a lifetime. `owns` keeps it until the value is cleared.
            unsafe { std::mem::transmute::<Box<dyn Reusable + '_>, Box<dyn Reusable>>(new()) }
        });
        Self { owner: Owner { value: NonNull::from(Box::leak(value)), type_id }, owns: PhantomData }
    }
}

fn take(type_id: TypeId, max_bytes: usize) -> Option<Box<dyn Reusable>> {
    let take = |kept: &RefCell<Vec<Kept>>| {
        let mut kept = kept.borrow_mut();
        let place =
            kept.iter().rposition(|kept| kept.type_id == type_id && kept.bytes <= max_bytes)?;
        Some(if place + 1 == kept.len() { kept.pop()? } else { kept.remove(place) }.value)
    };
    // A thread that is ending keeps nothing.
    KEPT.try_with(take).ok()?
}

impl Drop for Owner {
    fn drop(&mut self) {
        // SAFETY: the pointer came from a box, and is not used again.
        let mut value = unsafe { Box::from_raw(self.value.as_ptr()) };
        let bytes = value.bytes();
        if bytes > MAX_BYTES {
            return;
        }
        value.clear();
        let _ = KEPT.try_with(|kept| {
            let mut kept = kept.borrow_mut();
            while kept.len() == MAX_VALUES
                || kept.iter().fold(bytes, |sum, kept| sum + kept.bytes) > MAX_BYTES
            {
                kept.remove(0);
            }
            kept.push(Kept { value, type_id: self.type_id, bytes });
        });
    }
}

impl<T> Deref for Reused<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the value is a `T`, or was one but for its lifetimes when it was cleared.
        unsafe { self.owner.value.cast().as_ref() }
    }
}

impl<T> DerefMut for Reused<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { self.owner.value.cast().as_mut() }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    // SAFETY: it drops all its items.
    unsafe impl<T> Reusable for Vec<T> {
        fn bytes(&self) -> usize {
            bytes_of(self)
        }

        fn clear(&mut self) {
            Vec::clear(self);
        }
    }

    fn vector<T>(max_bytes: usize) -> Reused<Vec<T>> {
        Reused::new(max_bytes, Box::default)
    }

    #[test]
    fn a_value_is_emptied_and_serves_one_user_of_its_type() {
        let shared = Rc::new(());
        vector(0).extend(vec![(shared.clone(), "borrowed".to_owned().as_str()); 100]);
        assert_eq!(Rc::strong_count(&shared), 1);
        assert_eq!(vector::<(usize, &str)>(MAX_BYTES).capacity(), 0);
        let (first, second) =
            (vector::<(Rc<()>, &str)>(MAX_BYTES), vector::<(Rc<()>, &str)>(MAX_BYTES));
        assert_eq!((first.len(), first.capacity(), second.capacity()), (0, 100, 0));
    }

    #[test]
    fn the_oldest_values_give_way() {
        vector::<u8>(0).reserve_exact(MAX_BYTES / 2);
        vector::<i8>(0).reserve_exact(MAX_BYTES / 2 + 1);
        vector::<bool>(0).reserve_exact(MAX_BYTES + 1);
        let capacities = [
            vector::<u8>(usize::MAX).capacity(),
            vector::<i8>(usize::MAX).capacity(),
            vector::<bool>(usize::MAX).capacity(),
        ];
        assert_eq!(capacities, [0, MAX_BYTES / 2 + 1, 0]);
    }
}
