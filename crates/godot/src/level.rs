use godot::prelude::*;
use wavesmith::Level;
use wavesmith::authoring::Axis;

use crate::arguments::{or_minus_one, or_print, print_error};
use crate::diagnostics;
use crate::leash::WavesmithLeash;
use crate::properties::dictionary;
use crate::units::Units;

/// What a `.wave` file is imported as.
///
/// Give it to a [WavesmithSpawner]. Any number of them can share one level.
///
/// While its file has errors, it holds the last level that had none, and [method errors] says what is wrong.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct WavesmithLevel {
    base: Base<Resource>,
    level: Option<Level>,
    /// The level as a `.wavec` asset. It is empty if the file has never compiled.
    #[var(get, set, usage_flags = [STORAGE])]
    bytes: PhantomVar<PackedByteArray>,
    /// The errors and warnings of the last compilation. Each has a `file`, `line`, `column`, `severity`, `code`,
    /// `message` and `help`, and the `text` that `wave check` would print.
    #[var(usage_flags = [STORAGE])]
    diagnostics: Array<VarDictionary>,
    /// The path of each file that the last compilation asked for, with a hash of its contents, or -1 if it
    /// could not be read.
    #[var(usage_flags = [STORAGE])]
    inputs: VarDictionary,
    /// The constants that were replaced from outside, as in the Import dock.
    #[var(usage_flags = [STORAGE])]
    constants: VarDictionary,
}

#[godot_api]
impl WavesmithLevel {
    /// See [member bytes].
    #[func]
    fn get_bytes(&self) -> PackedByteArray {
        let bytes = self.level.as_ref().map(Level::to_bytes);
        bytes.unwrap_or_default().into()
    }

    /// See [member bytes]. Bytes that are no asset print an error, and change nothing.
    #[func]
    fn set_bytes(&mut self, bytes: PackedByteArray) {
        if bytes.is_empty() {
            self.level = None;
        } else if let Some(level) = or_print(Level::from_bytes(bytes.as_slice())) {
            self.level = Some(level);
        }
        self.base_mut().emit_changed();
    }

    /// Takes the result of a later compilation, and emits [signal Resource.changed], so that every spawner that
    /// plays this level reloads. If `edited` has errors, only its messages are taken.
    #[func(gd_self)]
    fn update(mut this: Gd<Self>, edited: Gd<Self>) {
        if this != edited {
            let (mut this, edited) = (this.bind_mut(), edited.bind());
            this.level = edited.level.clone().or(this.level.take());
            this.diagnostics = edited.diagnostics.clone();
            this.inputs = edited.inputs.clone();
            this.constants = edited.constants.clone();
        }
        this.emit_changed();
    }

    /// Whether there is a level to play, even if it is only the last good one.
    #[func]
    fn is_valid(&self) -> bool {
        self.level.is_some()
    }

    /// The errors of the last compilation, as `wave check` prints them. It is empty if there were none.
    #[func]
    fn errors(&self) -> String {
        let errors = self.diagnostics.iter_shared().filter(diagnostics::is_error);
        errors.map(|it| diagnostics::field(&it, "text")).collect()
    }

    /// Prints each of the [member diagnostics] as an error or a warning, with its file and line.
    #[func]
    fn print_diagnostics(&self) {
        for diagnostic in self.diagnostics.iter_shared() {
            diagnostics::print(&diagnostic);
        }
    }

    /// How many ticks the level runs in a second.
    #[func]
    fn tick_rate(&self) -> i64 {
        self.level.as_ref().map_or(60, Level::tick_rate).into()
    }

    /// The level's `position_scale`. Positions are rounded to one over this.
    #[func]
    fn position_scale(&self) -> f64 {
        self.level.as_ref().map_or(1.0, |it| Units::of(it).scale)
    }

    /// The level's `up`, such as [constant Vector3.AXIS_Y].
    #[func]
    fn up(&self) -> i64 {
        match self.level.as_ref().map(|it| it.blueprint().up) {
            Some(Axis::X) => 0,
            Some(Axis::Y) => 1,
            Some(Axis::Z) | None => 2,
        }
    }

    /// A hash of all that decides the level's orders. A strict save opens only in a level with the same one.
    #[func]
    fn fingerprint(&self) -> i64 {
        let fingerprint = self.level.as_ref().map_or(0, Level::fingerprint);
        fingerprint.cast_signed()
    }

    /// Every kind, imported ones included.
    #[func]
    fn kinds(&self) -> Array<StringName> {
        self.names(Level::kinds, Level::kind_name)
    }

    /// The kinds that can spawn, whatever the seed, signals and weights.
    #[func]
    fn spawnable_kinds(&self) -> Array<StringName> {
        self.names(Level::spawnable_kinds, Level::kind_name)
    }

    /// As [method spawnable_kinds], for a segment's own spawns and phases, and for their bosses.
    #[func]
    fn spawnable_kinds_in(&self, segment: String) -> Array<StringName> {
        let Some(segment) = self
            .playable()
            .and_then(|it| or_print(it.segment(&segment)))
        else {
            return Array::new();
        };
        self.names(|it| it.spawnable_kinds_in(segment), Level::kind_name)
    }

    /// Every signal.
    #[func]
    fn signals(&self) -> Array<StringName> {
        self.names(Level::signals, Level::signal_name)
    }

    /// Every segment.
    #[func]
    fn segments(&self) -> Array<StringName> {
        self.names(Level::segments, Level::segment_name)
    }

    /// Every camp.
    #[func]
    fn camps(&self) -> Array<StringName> {
        self.names(Level::camps, Level::camp_name)
    }

    /// Every checkpoint.
    #[func]
    fn checkpoints(&self) -> Array<StringName> {
        self.names(Level::checkpoints, Level::checkpoint_name)
    }

    /// Every name that an `emit` has.
    #[func]
    fn events(&self) -> Array<StringName> {
        self.names(Level::events, Level::event_name)
    }

    /// Every spot set and volume that has a name.
    #[func]
    fn spot_sets(&self) -> Array<StringName> {
        self.names(Level::spot_sets, Level::spot_set_name)
    }

    /// A kind's own properties, without any `with`.
    #[func]
    fn properties(&self, kind: String) -> VarDictionary {
        let properties = |it: &Level| Some(dictionary(it.properties(or_print(it.kind(&kind))?)));
        self.playable().and_then(properties).unwrap_or_default()
    }

    /// The id of a table's entry, for [method WavesmithDirector.set_weight]; -1 if there is none such.
    #[func]
    fn entry(&self, table: String, name: String) -> i64 {
        or_minus_one((self.playable()).and_then(|it| or_print(it.entry(&table, &name))))
    }

    /// A new leash for one member of a camp; `null` if the camp has no `leash`.
    #[func]
    fn leash(&self, camp: String) -> Option<Gd<WavesmithLeash>> {
        let level = self.playable()?;
        let leash = level.leash(or_print(level.camp(&camp))?)?;
        Some(WavesmithLeash::create(leash, Units::of(level)))
    }
}

impl WavesmithLevel {
    pub fn create(
        level: Option<Level>,
        diagnostics: Array<VarDictionary>,
        inputs: VarDictionary,
        constants: VarDictionary,
    ) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            base,
            level,
            bytes: PhantomVar::default(),
            diagnostics,
            inputs,
            constants,
        })
    }

    /// Prints an error if there is no level.
    pub fn playable(&self) -> Option<&Level> {
        if self.level.is_none() {
            print_error(format!("the level has not compiled\n{}", self.errors()));
        }
        self.level.as_ref()
    }

    fn names<'a, T, I: Iterator<Item = T>>(
        &'a self,
        all: impl Fn(&'a Level) -> I,
        name: fn(&Level, T) -> &str,
    ) -> Array<StringName> {
        let Some(level) = &self.level else {
            return Array::new();
        };
        let names = all(level).map(|it| name(level, it));
        (names.filter(|it| !it.is_empty()).map(StringName::from)).collect()
    }
}
