//! The handles' methods for the action table.

use std::sync::Arc;

use super::handles::{Conversation, Owner, Surface};
use crate::actions;
use crate::model::*;
use crate::runtime::Task;

/// Turns what an action gives into what its method returns.
trait Returns<T> {
    fn returned(self, owner: &Arc<Owner>) -> T;
}

impl<T> Returns<T> for T {
    fn returned(self, _: &Arc<Owner>) -> T {
        self
    }
}

impl Returns<Conversation> for Id {
    fn returned(self, owner: &Arc<Owner>) -> Conversation {
        Conversation { owner: owner.clone(), id: self }
    }
}

macro_rules! methods {
    (Surface $surface:tt Conversation $conversation:tt) => {
        methods!(Surface [] $surface);
        methods!(Conversation [id] $conversation);
    };
    ($handle:ident $id:tt {$(
        $(#[doc = $doc:literal])* $(cancellable $([$cancellable:tt])?)?
        fn $name:ident $(as $rust_name:ident)?($($arguments:tt)*) -> $result:ty = $module:ident::$function:ident;
    )*}) => {
        impl $handle {$(
            methods!(
                @method [$($doc)*] [$($rust_name)? $name] ($($arguments)*) $result, $id actions::$module::$function,
                false $(|| true $($cancellable)?)?
            );
        )*}
    };
    (
        @method [$($doc:literal)*] [$name:ident $($name_elsewhere:ident)?]
        ($($argument:ident $(? $([$optional:tt])?)?: $type:ty),*) $result:ty, $id:tt $function:path, $cancellable:expr
    ) => {
        $(#[doc = $doc])*
        pub async fn $name(
            &self,
            $($argument: impl IntoValue<$(Option< $($optional)?)? $type $(> $($optional)?)?>),*
        ) -> Result<$result> {
            let work = methods!(self $id $function, $($argument.into_value()),*);
            Ok(Task::start(&self.owner.actor, $cancellable, work).await?.returned(&self.owner))
        }
    };
    ($self:ident [$($id:ident)?] $function:path, $($argument:expr),*) => {
        $function($self.owner.actor.clone(), $($self.$id.clone(),)? $($argument),*)
    };
}

with_actions!(methods);
