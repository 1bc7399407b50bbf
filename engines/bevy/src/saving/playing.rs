//! A playhead that reflection sees as a [`SavedPlayhead`].
//!
//! That view is made only when something looks, so it is never stale and other sprites pay nothing
//! for it. A derived `Reflect` would need it to be a field that is kept up to date on every tick.

use std::any::Any;
use std::sync::OnceLock;

use bevy_reflect::structs::StructInfo;
use bevy_reflect::utility::NonGenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectCloneError,
    ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef, TypeInfo, TypePath,
    TypeRegistration, TypeRegistry, Typed,
};
use spritebake::{Frame, Playhead, Rect};

use super::playhead::{Clip, SavedPlayhead};
use crate::atlases::Atlases;

#[derive(Clone, Debug, TypePath)]
// Each tick reads the view's state and the start of the playhead, so they lie together.
#[repr(C)]
pub(crate) struct Playing {
    view: OnceLock<Box<View>>,
    head: Playhead<'static>,
}

#[derive(Clone, Debug)]
struct View {
    shown: SavedPlayhead,
    /// What was shown before any edit.
    original: SavedPlayhead,
    /// An edit whose names could not be found, and need not be looked up until the atlases change.
    failed: Option<SavedPlayhead>,
}

impl From<Playhead<'static>> for Playing {
    fn from(head: Playhead<'static>) -> Self {
        let view = OnceLock::new();
        Self { view, head }
    }
}

impl Default for Playing {
    fn default() -> Self {
        Playhead::new(Frame::new("", 0, Rect::new(0, 0, 0, 0))).into()
    }
}

impl Playing {
    pub(crate) fn named(name: String) -> Self {
        let mut playing = Self::default();
        playing.shown_mut().current.name = name;
        playing
    }

    #[inline]
    pub(crate) fn head(&self) -> &Playhead<'static> {
        &self.head
    }

    #[inline]
    pub(crate) fn head_mut(&mut self) -> &mut Playhead<'static> {
        if (self.view.get()).is_some_and(|view| view.shown == view.original) {
            self.view.take();
        }
        &mut self.head
    }

    /// Does what reflection has asked for, as soon as its names can be found. Gives whether it did.
    #[inline]
    pub(crate) fn take_edit(&mut self, atlases: &Atlases, are_atlases_new: bool) -> bool {
        let Some(view) = self.view.get_mut().filter(|it| it.shown != it.original) else {
            return false;
        };
        // What the game has played since then wins.
        if Clip::of(self.head.current()) == view.original.current {
            if view.failed.as_ref() == Some(&view.shown) && !are_atlases_new {
                return false;
            }
            if (view.shown.apply(&view.original, &mut self.head, atlases)).is_none() {
                view.failed = Some(view.shown.clone());
                return false;
            }
        }
        self.view.take();
        true
    }

    fn shown(&self) -> &SavedPlayhead {
        let view = self.view.get_or_init(|| {
            let original = SavedPlayhead::of(&self.head);
            Box::new(View {
                shown: original.clone(),
                original,
                failed: None,
            })
        });
        &view.shown
    }

    fn shown_mut(&mut self) -> &mut SavedPlayhead {
        self.shown();
        &mut self.view.get_mut().expect("`shown` has made it").shown
    }
}

impl FromReflect for Playing {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        if let Some(playing) = value.try_downcast_ref::<Self>() {
            return Some(playing.clone());
        }
        let mut playing = Self::default();
        *playing.shown_mut() = SavedPlayhead::from_reflect(value)?;
        Some(playing)
    }
}

impl Typed for Playing {
    fn type_info() -> &'static TypeInfo {
        static INFO: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
        INFO.get_or_set(|| {
            let saved = SavedPlayhead::type_info().as_struct().into_iter();
            let fields = Vec::from_iter(saved.flat_map(StructInfo::iter).cloned());
            TypeInfo::Struct(StructInfo::new::<Self>(&fields))
        })
    }
}

impl GetTypeRegistration for Playing {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.register_type_data::<ReflectFromPtr, Self>();
        registration.register_type_data::<ReflectFromReflect, Self>();
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<SavedPlayhead>();
    }
}

impl PartialReflect for Playing {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        match value.try_downcast_ref::<Self>() {
            Some(playing) => self.clone_from(playing),
            None => self.shown_mut().try_apply(value)?,
        }
        Ok(())
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        self.shown().reflect_ref()
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        self.shown_mut().reflect_mut()
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        Box::new(self.shown().clone()).reflect_owned()
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> {
        self.shown().reflect_partial_eq(value)
    }
}

impl Reflect for Playing {
    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self = value.take()?;
        Ok(())
    }
}
