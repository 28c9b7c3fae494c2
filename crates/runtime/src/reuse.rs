//! `#[derive(Clone)]` makes `clone_from` allocate afresh. Rollback copies a director every frame,
//! so its parts implement `Clone` field by field.

macro_rules! clone_reusing_memory {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use clone_reusing_memory;
